package checker_test

import (
	"io/fs"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/checker"
	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

func variant(width, height, lineLength int) rules.Variant {
	return rules.Variant{Width: width, Height: height, LineLength: lineLength}
}

func TestEveryEmbeddedProofHoldsOnEveryVariantThatItIsUsedFor(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	uses := map[*proof.Proof][]rules.Variant{}
	for _, v := range rules.Variants() {
		uses[proof.For(v)] = append(uses[proof.For(v)], v)
	}
	size := 0
	for _, p := range proof.All() {
		size += p.Size
		t.Run(proof.FileName(p.Variant, p.Kind), func(t *testing.T) {
			t.Parallel()
			if err := checker.Check(p, uses[p]...); err != nil || uses[p] == nil {
				t.Errorf("used for %d variants: %v", len(uses[p]), err)
			}
		})
	}
	if files, _ := fs.Glob(os.DirFS("../proof/files"), "*"); size > 15_000_000 || len(files) != len(proof.All()) {
		t.Errorf("%d of %d files are proofs, with %d bytes", len(proof.All()), len(files), size)
	}
}

func inFile(v rules.Variant, kind proof.Kind, file []byte) *proof.Proof {
	return proof.New(v, kind, len(file), func() ([]byte, error) { return file, nil })
}

func fileOf(t *testing.T, v rules.Variant, kind proof.Kind) []byte {
	file, err := os.ReadFile("../proof/files/" + proof.FileName(v, kind))
	if err != nil {
		t.Fatal(err)
	}
	return file
}

func refused(t *testing.T, what string, err error, reason string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), reason) {
		t.Errorf("%s gave %v, want %q", what, err, reason)
	}
}

func TestADamagedDefenceIsRefused(t *testing.T) {
	v := variant(5, 5, 4)
	find := func(d *proof.Defence, wanted func(proof.Plan) bool) *proof.Plan {
		return &d.Plans[slices.IndexFunc(d.Plans, wanted)]
	}
	pairing := func(p proof.Plan) bool { return len(p.Pairs) > 1 }
	choice := func(p proof.Plan) bool { return len(p.Options) > 1 }
	each := func(d *proof.Defence, change func(*proof.Plan)) {
		for i := range d.Plans {
			change(&d.Plans[i])
		}
	}
	for what, test := range map[string]struct {
		damage func(*proof.Defence)
		reason string
	}{
		"a lost pair":    {func(d *proof.Defence) { p := find(d, pairing); p.Pairs = p.Pairs[1:] }, "does not hold"},
		"a doubled pair": {func(d *proof.Defence) { p := find(d, pairing); p.Pairs[1] = p.Pairs[0] }, "share a cell"},
		"a lost option":  {func(d *proof.Defence) { p := find(d, choice); p.Options = p.Options[1:] }, "nothing answers an attack"},
		"lost guards":    {func(d *proof.Defence) { each(d, func(p *proof.Plan) { p.Guards = bitboard.Set{} }) }, "does not hold"},
		"a cell off the board": {func(d *proof.Defence) {
			p := find(d, choice)
			p.Guards = p.Guards.With(bitboard.Stride - 1)
		}, "zone is wrong"},
		"a lost opening": {func(d *proof.Defence) {
			root := &d.Plans[len(d.Plans)-1]
			root.Options = root.Options[1:]
		}, "nothing answers a first move"},
		"a win that is none": {func(d *proof.Defence) {
			d.Plans[len(d.Plans)-1].Options = []proof.Option{{Reply: 0, Next: proof.Won, Line: 0}}
		}, "does not hold"},
		"no plans": {func(d *proof.Defence) { d.Plans = nil }, "empty"},
	} {
		d, err := proof.DecodeDefence(v, fileOf(t, v, proof.Tie))
		if err != nil {
			t.Fatal(err)
		}
		test.damage(d)
		refused(t, what, checker.Check(inFile(v, proof.Tie, d.Encode()), v), test.reason)
	}
}

func TestADamagedBookIsRefused(t *testing.T) {
	v := variant(5, 6, 4)
	for what, test := range map[string]struct {
		damage func(*proof.Book)
		reason string
	}{
		"a lost entry":         {func(b *proof.Book) { b.Entries = b.Entries[:len(b.Entries)-1] }, "X has no move"},
		"a wrong start":        {func(b *proof.Book) { b.Entries[0].Move = 0 }, "X has no move"},
		"a move off the board": {func(b *proof.Book) { b.Entries[38].Move = bitboard.MaxCells - 1 }, "move"},
		"an idle entry": {func(b *proof.Book) {
			b.Entries = append(b.Entries, proof.Entry{Position: grid.Position{Mine: bitboard.Only(100)}})
		}, "never reaches"},
	} {
		book, err := proof.DecodeBook(v, fileOf(t, v, proof.Win))
		if err != nil {
			t.Fatal(err)
		}
		test.damage(book)
		refused(t, what, checker.Check(inFile(v, proof.Win, book.Encode()), v), test.reason)
	}
}

func TestAProofIsRefusedForWhatItDoesNotShow(t *testing.T) {
	classic, small, blocked := variant(3, 3, 3), variant(5, 5, 4), variant(4, 6, 4)
	centre := (&proof.Book{Entries: []proof.Entry{{Move: bitboard.Stride + 1}}}).Encode()
	refused(t, "a win on 3×3", checker.Check(inFile(classic, proof.Win, centre), classic), "X has no move")
	refused(t, "threats as blocking", checker.Check(inFile(small, proof.Blocking, fileOf(t, small, proof.Tie)), small), "leads nowhere")
	refused(t, "threats on a smaller board", checker.Check(proof.For(small), variant(4, 5, 4)), "another board")
	refused(t, "a larger board", checker.Check(proof.For(blocked), variant(4, 7, 4)), "another board")
	refused(t, "a shorter line", checker.Check(proof.For(blocked), variant(4, 6, 3)), "does not know")
	refused(t, "a file under another name", checker.Check(inFile(variant(5, 6, 4), proof.Tie, fileOf(t, small, proof.Tie))), "")
}

func TestADamagedFileIsRefused(t *testing.T) {
	v, random := variant(4, 6, 4), rand.New(rand.NewPCG(1, 1))
	for range 50 {
		const header = 10 // gzip's own, in which a time or a system can change
		file := fileOf(t, v, proof.Blocking)
		at := header + random.IntN(len(file)-header)
		refused(t, "a cut file", checker.Check(inFile(v, proof.Blocking, file[:at]), v), "damaged")
		file[at] ^= 0xFF
		refused(t, "a changed byte", checker.Check(inFile(v, proof.Blocking, file), v), "damaged")
	}
}
