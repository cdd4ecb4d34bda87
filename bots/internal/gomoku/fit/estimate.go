package main

import (
	"math"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

const (
	inputs = 2 * gomoku.Features

	// A neuron's numbers are its inputs' weights, and then these.
	bias, out, neuronSize = inputs, inputs + 1, inputs + 2
)

// estimator is the engine's estimate, in floating point. A pattern has a worth to its side, a
// bonus for being on turn, and its features. The cells that are far from every mark have only
// the first, since the others would grow with the size of the board.
type estimator struct {
	worth, bonus *table
	features     [gomoku.Features]*table
	neurons      *table
}

func isNear(p gomoku.Pattern) bool { return p.Threat() > gomoku.Alone }

// fitEstimate fits the estimate to the positions' targets.
func fitEstimate(w *gomoku.Weights, positions []position) {
	const rate, decay, unit = 0.001, 0.0005, gomoku.ScoreUnit
	newFrom := func(value func(gomoku.Weight) int, unit float64, free func(gomoku.Pattern) bool) *table {
		return newPatternTable(func(p gomoku.Pattern) float64 { return float64(value(w.Patterns[p])) / unit }, free, rate, decay)
	}
	e := estimator{
		worth: newFrom(func(w gomoku.Weight) int { return w.OnTurn + w.OffTurn }, 2*unit, func(p gomoku.Pattern) bool { return p != 0 }),
		bonus: newFrom(func(w gomoku.Weight) int { return w.OnTurn - w.OffTurn }, 2*unit, isNear),
	}
	for i := range e.features {
		e.features[i] = newFrom(func(w gomoku.Weight) int { return w.Features[i] }, unit, isNear)
	}
	var numbers []int
	for _, n := range w.Neurons {
		numbers = append(append(numbers, n.In[:]...), n.Bias, n.Out)
	}
	e.neurons = newTable(inUnits(numbers, unit), 10*rate, decay/20)

	descend("estimate", positions, e.loss, append(e.features[:], e.worth, e.bonus, e.neurons)...)

	for i, p := range patterns {
		weight := w.Patterns[p]
		weight.OnTurn = round((e.worth.values[i] + e.bonus.values[i]) * unit)
		weight.OffTurn = round((e.worth.values[i] - e.bonus.values[i]) * unit)
		for j, t := range e.features {
			weight.Features[j] = round(t.values[i] * unit)
		}
		w.Patterns[p] = weight
	}
	for i := range w.Neurons {
		n, values := &w.Neurons[i], e.neurons.values[i*neuronSize:]
		for j := range n.In {
			n.In[j] = round(values[j] * unit)
		}
		n.Bias, n.Out = round(values[bias]*unit), round(values[out]*unit)
	}
}

// loss returns the cross-entropy of the estimate and the target.
func (e estimator) loss(p position) float64 {
	var in, inGradient [inputs]float64
	var hidden [gomoku.Neurons]float64
	sum := 0.0
	for _, c := range p.counts {
		sum += e.worth.values[c.pattern]*float64(c.mine-c.theirs) + e.bonus.values[c.pattern]*float64(c.mine+c.theirs)
		for i, t := range e.features {
			in[i] += t.values[c.pattern] * float64(c.mine)
			in[gomoku.Features+i] += t.values[c.pattern] * float64(c.theirs)
		}
	}
	for j := range hidden {
		n := e.neurons.values[j*neuronSize:]
		hidden[j] = n[bias]
		for i, x := range in {
			hidden[j] += n[i] * x
		}
		sum += max(hidden[j], 0) * n[out]
	}
	share := min(max(sigmoid(sum), 1e-9), 1-1e-9)

	excess := share - p.target
	for j, h := range hidden {
		if h <= 0 {
			continue
		}
		n, gradient := e.neurons.values[j*neuronSize:], e.neurons.gradient[j*neuronSize:]
		gradient[out] += excess * h
		gradient[bias] += excess * n[out]
		for i, x := range in {
			gradient[i] += excess * n[out] * x
			inGradient[i] += excess * n[out] * n[i]
		}
	}
	for _, c := range p.counts {
		e.worth.gradient[c.pattern] += excess * float64(c.mine-c.theirs)
		e.bonus.gradient[c.pattern] += excess * float64(c.mine+c.theirs)
		for i, t := range e.features {
			t.gradient[c.pattern] += inGradient[i]*float64(c.mine) + inGradient[gomoku.Features+i]*float64(c.theirs)
		}
	}
	return -p.target*math.Log(share) - (1-p.target)*math.Log(1-share)
}
