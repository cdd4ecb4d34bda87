package proof

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// A file is gzip of unsigned varints: the count of entries or plans, and then
// each as its writer below gives it. A set is its count and then its cells, each
// as the distance from the one before. The file's name gives the variant.

var errDamaged = errors.New("the proof is damaged")

// Encode returns the book as a file.
func (b *Book) Encode() []byte {
	var w writer
	w.number(len(b.Entries))
	for _, entry := range b.Entries {
		w.cells(entry.Mine)
		w.cells(entry.Theirs)
		w.number(int(entry.Move))
	}
	return w.compressed()
}

// DecodeBook is the inverse of [Book.Encode]. It does not check the proof.
func DecodeBook(v rules.Variant, file []byte) (*Book, error) {
	r := newReader(file)
	b := &Book{Variant: v, Entries: make([]Entry, r.count())}
	for i := range b.Entries {
		b.Entries[i] = Entry{grid.Position{Mine: r.cells(), Theirs: r.cells()}, r.cell(0)}
	}
	return b, r.end()
}

// Encode returns the defence as a file. Pairs must be in order of their first
// cells, with the lower cell first.
func (d *Defence) Encode() []byte {
	var w writer
	w.number(len(d.Plans))
	for i, plan := range d.Plans {
		w.number(len(plan.Options))
		if len(plan.Options) == 0 {
			w.pairs(plan.Pairs)
			continue
		}
		w.cells(plan.Guards)
		for _, option := range plan.Options {
			w.number(int(option.Reply))
			if option.Next == Won {
				w.number(0)
				w.number(int(option.Line))
			} else {
				w.number(i - int(option.Next))
			}
		}
	}
	return w.compressed()
}

// DecodeDefence is the inverse of [Defence.Encode]. It does not check the proof.
func DecodeDefence(v rules.Variant, file []byte) (*Defence, error) {
	r := newReader(file)
	count := r.count()
	d := &Defence{Variant: v, Plans: make([]Plan, 0, count)}
	for i := 0; i < count && r.err == nil; i++ {
		plan := Plan{Options: make([]Option, r.count())}
		if len(plan.Options) == 0 {
			plan.Pairs = r.pairs()
		} else {
			plan.Guards = r.cells()
		}
		for j := range plan.Options {
			plan.Options[j] = Option{Reply: r.cell(0), Next: Won}
			back := r.below(i + 1)
			if back > 0 {
				plan.Options[j].Next = int32(i - back)
			} else {
				plan.Options[j].Line = uint8(r.below(1 << 8))
			}
		}
		d.Add(plan)
	}
	return d, r.end()
}

type writer []byte

func (w *writer) number(n int) {
	*w = binary.AppendUvarint(*w, uint64(n))
}

func (w *writer) cells(set bitboard.Set) {
	w.number(set.Count())
	var previous bitboard.Cell
	for c := range set.All() {
		w.number(int(c - previous))
		previous = c
	}
}

func (w *writer) pairs(pairs [][2]bitboard.Cell) {
	w.number(len(pairs))
	var previous bitboard.Cell
	for _, pair := range pairs {
		w.number(int(pair[0] - previous))
		w.number(int(pair[1] - pair[0]))
		previous = pair[0]
	}
}

// compressed cannot fail, since it writes to memory.
func (w *writer) compressed() []byte {
	var file bytes.Buffer
	zip, _ := gzip.NewWriterLevel(&file, gzip.BestCompression)
	_, _ = zip.Write(*w)
	_ = zip.Close()
	return file.Bytes()
}

// reader gives zeros after its first error.
type reader struct {
	data []byte
	err  error
}

func newReader(file []byte) *reader {
	r := new(reader)
	zip, err := gzip.NewReader(bytes.NewReader(file))
	if err == nil {
		r.data, err = io.ReadAll(zip)
	}
	if err != nil {
		r.err = fmt.Errorf("%w: %w", errDamaged, err)
	}
	return r
}

func (r *reader) below(limit int) int {
	n, size := binary.Uvarint(r.data)
	if r.err == nil && (size <= 0 || n >= uint64(limit)) {
		r.err = errDamaged
	}
	if r.err != nil {
		return 0
	}
	r.data = r.data[size:]
	return int(n)
}

// count reads the length of a list, each of whose items takes a byte or more.
func (r *reader) count() int {
	return r.below(len(r.data))
}

func (r *reader) cell(after bitboard.Cell) bitboard.Cell {
	return after + bitboard.Cell(r.below(bitboard.MaxCells-int(after)))
}

func (r *reader) cells() (set bitboard.Set) {
	var c bitboard.Cell
	for range r.count() {
		c = r.cell(c)
		set = set.With(c)
	}
	return set
}

func (r *reader) pairs() [][2]bitboard.Cell {
	pairs := make([][2]bitboard.Cell, r.count())
	var first bitboard.Cell
	for i := range pairs {
		first = r.cell(first)
		pairs[i] = [2]bitboard.Cell{first, r.cell(first)}
	}
	return pairs
}

func (r *reader) end() error {
	if r.err == nil && len(r.data) > 0 {
		return errDamaged
	}
	return r.err
}
