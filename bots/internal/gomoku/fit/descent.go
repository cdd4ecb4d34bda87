package main

import (
	"log"
	"math"
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

const (
	epochs    = 10
	batchSize = 512

	// One sample in heldOut is kept from the fit, to measure it by.
	heldOut = 20
)

var patterns = gomoku.Patterns()

// indexOf gives any pattern's place in patterns.
var indexOf = func() (index [1 << 16]uint16) {
	for i, p := range patterns {
		index[p] = uint16(i)
	}
	for p := range index {
		index[p] = index[gomoku.Pattern(p).Sorted()]
	}
	return index
}()

func shapesOf(p gomoku.Pattern) [4]int {
	return [4]int{int(p & 15), int(p >> 4 & 15), int(p >> 8 & 15), int(p >> 12)}
}

// table is numbers that are being fitted. Each is its starting value plus some terms. Numbers
// share terms, so that a rare pattern learns from the common ones that are like it.
type table struct {
	start, values, gradient []float64
	termsOf                 [][]int
	terms                   []term
	rate, decay             float64
}

// term is a parameter, with the moving averages that Adam keeps for it.
type term struct {
	value, gradient, mean, square float64
}

// newTable gives each number a term of its own.
func newTable(start []float64, rate, decay float64) *table {
	t := &table{
		start: start, values: append([]float64(nil), start...), gradient: make([]float64, len(start)),
		terms: make([]term, len(start)), rate: rate, decay: decay,
	}
	for i := range start {
		t.termsOf = append(t.termsOf, []int{i})
	}
	return t
}

// newPatternTable also has a term for each pair of shapes. It leaves the patterns that are not free as they start.
func newPatternTable(start func(gomoku.Pattern) float64, free func(gomoku.Pattern) bool, rate, decay float64) *table {
	values := make([]float64, len(patterns))
	for i, p := range patterns {
		values[i] = start(p)
	}
	t := newTable(values, rate, decay)
	t.terms = append(t.terms, make([]term, 16*16)...)
	for i, p := range patterns {
		shapes := shapesOf(p)
		for a := range shapes {
			for b := range a {
				t.termsOf[i] = append(t.termsOf[i], len(patterns)+16*shapes[a]+shapes[b])
			}
		}
		if !free(p) {
			t.termsOf[i] = nil
		}
	}
	return t
}

// step moves the terms against the gradient of one batch.
func (t *table) step(pace float64) {
	for i, terms := range t.termsOf {
		for _, term := range terms {
			t.terms[term].gradient += t.gradient[i] / batchSize
		}
	}
	clear(t.gradient)
	for i := range t.terms {
		term := &t.terms[i]
		gradient := term.gradient + t.decay*term.value
		term.mean += 0.1 * (gradient - term.mean)
		term.square += 0.005 * (gradient*gradient - term.square)
		term.value -= pace * t.rate * term.mean / (math.Sqrt(term.square) + 1e-6)
		term.gradient = 0
	}
	for i, terms := range t.termsOf {
		t.values[i] = t.start[i]
		for _, term := range terms {
			t.values[i] += t.terms[term].value
		}
	}
}

// descend minimises a loss over samples. The loss adds to the tables' gradients.
func descend[S any](name string, samples []S, loss func(S) float64, tables ...*table) {
	test, train := samples[:len(samples)/heldOut], samples[len(samples)/heldOut:]
	measure := func() (sum float64) {
		for _, s := range test {
			sum += loss(s)
		}
		for _, t := range tables {
			clear(t.gradient)
		}
		return sum / float64(len(test))
	}
	before, random := measure(), rand.New(rand.NewPCG(1, 1))
	for done := 0; done < epochs*len(train); done += batchSize {
		for range batchSize {
			loss(train[random.IntN(len(train))])
		}
		for _, t := range tables {
			t.step(1 - float64(done)/float64(epochs*len(train)))
		}
	}
	log.Printf("the loss of the %s on games that were held out went from %.4f to %.4f", name, before, measure())
}

func inUnits(numbers []int, unit float64) (values []float64) {
	for _, n := range numbers {
		values = append(values, float64(n)/unit)
	}
	return values
}

func round(x float64) int { return int(math.Round(x)) }
