package gomoku

import (
	_ "embed"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	// ScoreUnit is the score at which the odds of a win are e to 1.
	ScoreUnit = 1024

	// PriorityUnit is the lead in priority that makes a move e times as likely to be the best.
	PriorityUnit = 256

	// Offsets is how many values [Offset] has.
	Offsets = (maxOffset + 1) * (maxOffset + 1)

	maxOffset = 5
)

// Weight is what a pattern at a free cell means.
type Weight struct {
	OnTurn, OffTurn int // its worth to its side, when that is to move and when not
	Attack, Defence int // the priority of a move there, when it is the mover's and when not
	Features        [Features]int
}

// Weights are the fitted numbers.
type Weights struct {
	Patterns map[Pattern]Weight // of those that are sorted
	Neurons  [Neurons]Neuron

	// After is the priority of a move by its [Offset] from the last move, and from the one before.
	After [2][Offsets]int
}

// Offset classifies the step between two cells, without regard to its direction.
func Offset(a, b rules.Cell) int {
	dx, dy := min(max(a.X-b.X, b.X-a.X), maxOffset), min(max(a.Y-b.Y, b.Y-a.Y), maxOffset)
	if max(dx, dy) == maxOffset {
		return Offsets - 1
	}
	return max(dx, dy)*(maxOffset+1) + min(dx, dy)
}

// String writes a line for each pattern, each offset and each neuron: its number in
// hexadecimal, and then its weights. The lengths of the lines tell the kinds apart.
func (w *Weights) String() string {
	var text strings.Builder
	write := func(key int, numbers ...int) {
		fmt.Fprintf(&text, "%x %s\n", key, strings.Trim(fmt.Sprint(numbers), "[]"))
	}
	for _, p := range slices.Sorted(maps.Keys(w.Patterns)) {
		weight := w.Patterns[p]
		write(int(p), append([]int{weight.OnTurn, weight.OffTurn, weight.Attack, weight.Defence}, weight.Features[:]...)...)
	}
	for offset := range Offsets {
		write(offset, w.After[0][offset], w.After[1][offset])
	}
	for i, n := range w.Neurons {
		write(i, append([]int{n.Bias, n.Out}, n.In[:]...)...)
	}
	return text.String()
}

// ParseWeights reads what String writes.
func ParseWeights(text string) (*Weights, error) {
	w := &Weights{Patterns: map[Pattern]Weight{}}
	for line := range strings.Lines(text) {
		var numbers []int
		base := 16
		for field := range strings.FieldsSeq(line) {
			n, err := strconv.ParseInt(field, base, 32)
			if err != nil {
				return nil, err
			}
			numbers, base = append(numbers, int(n)), 10
		}
		switch {
		case len(numbers) == 5+Features:
			w.Patterns[Pattern(numbers[0])] = Weight{numbers[1], numbers[2], numbers[3], numbers[4], [Features]int(numbers[5:])}
		case len(numbers) == 3+2*Features && uint(numbers[0]) < Neurons:
			w.Neurons[numbers[0]] = Neuron{[2 * Features]int(numbers[3:]), numbers[1], numbers[2]}
		case len(numbers) == 3 && uint(numbers[0]) < Offsets:
			w.After[0][numbers[0]], w.After[1][numbers[0]] = numbers[1], numbers[2]
		default:
			return nil, fmt.Errorf("%q is not a line of weights", line)
		}
	}
	return w, nil
}

// Model is weights in the form that a search looks them up in. It never changes.
type Model struct {
	meanings   [1 << 16]meaning
	priorities [1 << 16]struct{ attack, defence int16 }
	after      [2][2 * maxCells]int16 // by maxCells plus the difference of two cells
	neurons    [Neurons / 2]neuronPair
}

// Model expands the weights.
func (w *Weights) Model() *Model {
	m := new(Model)
	for p, weight := range w.Patterns {
		m.meanings[p] = meaningOf(p, weight)
		m.priorities[p].attack, m.priorities[p].defence = int16(weight.Attack), int16(weight.Defence)
	}
	for p := range m.meanings {
		sorted := Pattern(p).Sorted()
		m.meanings[p], m.priorities[p] = m.meanings[sorted], m.priorities[sorted]
	}
	for i := range m.neurons {
		m.neurons[i] = pairOf(w.Neurons[2*i], w.Neurons[2*i+1])
	}
	middle := cell(maxCells + stride/2).coords()
	for i := range m.after[0] {
		offset := Offset(cell(i+stride/2).coords(), middle)
		m.after[0][i], m.after[1][i] = int16(w.After[0][offset]), int16(w.After[1][offset])
	}
	return m
}

//go:embed weights.txt
var fittedWeights string

// fitted is the built-in model, which is expanded when it is first used.
var fitted = sync.OnceValue(func() *Model {
	w, err := ParseWeights(fittedWeights)
	if err != nil {
		panic(err) // a test reads the file
	}
	return w.Model()
})
