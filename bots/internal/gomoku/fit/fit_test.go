package main

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

func TestAFitRepeatsAndImprovesOnTheGuess(t *testing.T) {
	var texts [2]string
	for i := range texts {
		file := filepath.Join(t.TempDir(), "weights.txt")
		if err := fit(file, []generation{{250, 100}}); err != nil {
			t.Fatal(err)
		}
		text, _ := os.ReadFile(file)
		texts[i] = string(text)
	}
	weights, err := gomoku.ParseWeights(texts[0])
	if err != nil || weights.String() != texts[1] {
		t.Fatalf("two fits differ, or the file does not read back: %v", err)
	}

	_, choices := selfPlay(guess().Model(), generation{20, 100}, 99)
	firstChoices := func(w *gomoku.Weights) (count int) {
		priority := func(o option) int {
			return w.Patterns[patterns[o.mine]].Attack + w.Patterns[patterns[o.theirs]].Defence + w.After[0][o.offsets[0]] + w.After[1][o.offsets[1]]
		}
		for _, c := range choices {
			count++
			for _, o := range c[1:] {
				if priority(o) >= priority(c[0]) {
					count--
					break
				}
			}
		}
		return count
	}
	if before, after := firstChoices(guess()), firstChoices(weights); after <= before {
		t.Errorf("of %d moves in new games, the guess foresees %d and the fit %d", len(choices), before, after)
	}
}

func TestATargetTakesFromLaterPositionsAsFarAsItsOwnIsNotTrusted(t *testing.T) {
	some := []count{{}}
	positions := positionsOf([]turn{{some, 0.25, 1}, {some, 0.5, 0.5}, {nil, 0.5, 0}, {some, 1, 0.5}})
	var targets []float64
	for _, p := range slices.Backward(positions) {
		targets = append(targets, p.target)
	}
	if want := []float64{0.25, 0.75, 1}; !slices.Equal(targets, want) {
		t.Errorf("got %v, want %v", targets, want)
	}
}
