package prover

import (
	"bytes"
	"context"
	"math/rand/v2"
	"slices"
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

func TestTheProverWritesTheEmbeddedProofsAndNoFalseOne(t *testing.T) {
	book, _ := Win(t.Context(), variant(5, 6, 4))
	tie, _ := Tie(t.Context(), variant(5, 5, 4), true)
	blocking, _ := Tie(t.Context(), variant(6, 6, 5), false)
	embeddedBook, _ := proof.For(book.Variant).Book()
	embeddedTie, _ := proof.For(tie.Variant).Defence()
	embeddedBlocking, _ := proof.For(blocking.Variant).Defence()
	if !bytes.Equal(book.Encode(), embeddedBook.Encode()) || !bytes.Equal(tie.Encode(), embeddedTie.Encode()) ||
		!bytes.Equal(blocking.Encode(), embeddedBlocking.Encode()) {
		t.Error("the proofs differ: run go run ./bots/internal/prove")
	}

	book, _ = Win(t.Context(), variant(4, 4, 4))
	tie, _ = Tie(t.Context(), variant(3, 4, 3), true)
	blocking, _ = Tie(t.Context(), variant(3, 3, 3), false)
	if book != nil || tie != nil || blocking != nil {
		t.Errorf("proved %v, %v and %v", book, tie, blocking)
	}
}

func TestProofsThatAreNotEmbeddedPassTheChecker(t *testing.T) {
	book, _ := Win(t.Context(), variant(5, 3, 3))
	tie, _ := Tie(t.Context(), variant(5, 4, 4), true)
	blocking, _ := Tie(t.Context(), variant(5, 5, 5), false)
	if book == nil || tie == nil || blocking == nil {
		t.Fatalf("proved %v, %v and %v", book, tie, blocking)
	}
	check := func(v rules.Variant, kind proof.Kind, file []byte) {
		p := proof.New(v, kind, len(file), func() ([]byte, error) { return file, nil })
		if err := checker.Check(p, v); err != nil {
			t.Errorf("the %s proof of %v: %v", kind, v, err)
		}
	}
	check(book.Variant, proof.Win, book.Encode())
	check(tie.Variant, proof.Tie, tie.Encode())
	check(blocking.Variant, proof.Blocking, blocking.Encode())
}

func TestASearchStopsWithItsContext(t *testing.T) {
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	if book, positions := Win(ended, variant(4, 9, 4)); book != nil || positions > 2048 {
		t.Errorf("Win searched %d positions, and found a book: %v", positions, book != nil)
	}
	if defence, positions := Tie(ended, variant(4, 8, 4), true); defence != nil || positions > 2048 {
		t.Errorf("Tie searched %d positions, and found a defence: %v", positions, defence != nil)
	}
}

func TestAPairingBlocksEveryOpenLineWithFreeCellsUsedOnce(t *testing.T) {
	board, random := grid.Of(variant(6, 6, 5)), rand.New(rand.NewPCG(1, 1))
	pairer, found := newPairer(board), 0
	for range 200 {
		var p grid.Position
		for range 4 {
			free := slices.Collect(board.Free(p).All())
			p = p.After(free[random.IntN(len(free))]).Swapped()
		}
		paired := pairer.slack(p) >= 0 && pairer.negotiate(bitboard.Set{}) == 0
		if !paired {
			continue
		}
		found++
		pairs, unused := pairer.pairs(), board.Free(p)
		for _, pair := range pairs {
			unused = unused.Without(pair[0]).Without(pair[1])
		}
		if board.Free(p).Count()-unused.Count() != 2*len(pairs) {
			t.Fatalf("in %v, the pairs %v use a cell that is taken or shared", p, pairs)
		}
		for _, line := range board.Lines {
			inLine := func(pair [2]bitboard.Cell) bool { return line.Has(pair[0]) && line.Has(pair[1]) }
			if !line.Meets(p.Mine) && !slices.ContainsFunc(pairs, inLine) {
				t.Fatalf("in %v, the pairs %v leave the line %v", p, pairs, line)
			}
		}
	}
	if found == 0 {
		t.Error("no position had a pairing")
	}
}
