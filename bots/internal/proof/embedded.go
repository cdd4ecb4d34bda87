package proof

import (
	"cmp"
	"embed"
	"fmt"
	"io/fs"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/rules"
)

// Kind is what a proof shows, and so which variants it serves.
type Kind string

// The kinds of proof. Each also serves its board turned on its side.
const (
	Win      Kind = "win"      // a Book
	Tie      Kind = "tie"      // a Defence that uses threats of its own
	Blocking Kind = "blocking" // one that does not: it serves smaller boards and longer lines
)

//go:embed files
var files embed.FS

// Proof is one file. It is decoded when it is first used, and then kept.
type Proof struct {
	rules.Variant
	Kind Kind
	Size int // of the file, in bytes

	Book    func() (*Book, error)    // for Win
	Defence func() (*Defence, error) // for the others
}

// FileName returns the name that a proof is kept under.
func FileName(v rules.Variant, kind Kind) string {
	return fmt.Sprintf("%dx%d-%d.%s.gz", v.Width, v.Height, v.LineLength, kind)
}

// New returns the proof in a file, which is not read until it is needed.
func New(v rules.Variant, kind Kind, size int, read func() ([]byte, error)) *Proof {
	return &Proof{
		Variant: v, Kind: kind, Size: size,
		Book:    onFirstUse(v, read, DecodeBook),
		Defence: onFirstUse(v, read, DecodeDefence),
	}
}

func onFirstUse[T any](v rules.Variant, read func() ([]byte, error), decode func(rules.Variant, []byte) (*T, error)) func() (*T, error) {
	return sync.OnceValues(func() (*T, error) {
		file, err := read()
		if err != nil {
			return nil, err
		}
		return decode(v, file)
	})
}

// All returns the proofs that are in the binary, smallest first.
var All = sync.OnceValue(func() (all []*Proof) {
	for _, v := range rules.Variants() {
		for _, kind := range []Kind{Win, Tie, Blocking} {
			name := "files/" + FileName(v, kind)
			if info, err := fs.Stat(files, name); err == nil {
				all = append(all, New(v, kind, int(info.Size()), func() ([]byte, error) { return files.ReadFile(name) }))
			}
		}
	}
	slices.SortStableFunc(all, func(a, b *Proof) int { return cmp.Compare(a.Size, b.Size) })
	return all
})

// For returns the smallest proof that serves a variant, or nil.
func For(v rules.Variant) *Proof {
	for _, p := range All() {
		if p.serves(v) {
			return p
		}
	}
	return nil
}

func (p *Proof) serves(v rules.Variant) bool {
	short, long := min(v.Width, v.Height), max(v.Width, v.Height)
	ownShort, ownLong := min(p.Width, p.Height), max(p.Width, p.Height)
	if p.Kind == Blocking {
		return short <= ownShort && long <= ownLong && v.LineLength >= p.LineLength
	}
	return short == ownShort && long == ownLong && v.LineLength == p.LineLength
}
