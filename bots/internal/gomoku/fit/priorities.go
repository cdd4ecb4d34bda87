package main

import (
	"math"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

// fitPriorities makes the moves that were chosen as likely as it can, under a softmax of the priorities.
func fitPriorities(w *gomoku.Weights, choices []choice) {
	const rate, decay = 0.01, 0.0003
	all := func(gomoku.Pattern) bool { return true }
	attack := newPatternTable(func(p gomoku.Pattern) float64 { return float64(w.Patterns[p].Attack) / gomoku.PriorityUnit }, all, rate, decay)
	defence := newPatternTable(func(p gomoku.Pattern) float64 { return float64(w.Patterns[p].Defence) / gomoku.PriorityUnit }, all, rate, decay)
	var after [2]*table
	for i, weights := range w.After {
		after[i] = newTable(inUnits(weights[:], gomoku.PriorityUnit), rate, decay)
	}

	var odds []float64
	descend("priorities", choices, func(c choice) float64 {
		total := 0.0
		odds = odds[:0]
		for i, o := range c {
			odds = append(odds, math.Exp(attack.values[o.mine]+defence.values[o.theirs]+after[0].values[o.offsets[0]]+after[1].values[o.offsets[1]]))
			total += odds[i]
		}
		for i, o := range c {
			excess := odds[i] / total
			if i == 0 {
				excess--
			}
			attack.gradient[o.mine] += excess
			defence.gradient[o.theirs] += excess
			after[0].gradient[o.offsets[0]] += excess
			after[1].gradient[o.offsets[1]] += excess
		}
		return -math.Log(odds[0] / total)
	}, attack, defence, after[0], after[1])

	for i, p := range patterns {
		weight := w.Patterns[p]
		weight.Attack, weight.Defence = round(attack.values[i]*gomoku.PriorityUnit), round(defence.values[i]*gomoku.PriorityUnit)
		w.Patterns[p] = weight
	}
	for i, t := range after {
		for offset, value := range t.values {
			w.After[i][offset] = round(value * gomoku.PriorityUnit)
		}
	}
}
