package main

import (
	"math"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

// fitWorth fits the estimate to the positions' targets, by logistic regression. A pattern has a
// worth to its side, and a bonus for being on turn. The cells that are far from every mark
// have no bonus, since it would grow with the size of the board.
func fitWorth(old, next *gomoku.Weights, positions []position) {
	worth := newPatternTable(
		func(p gomoku.Pattern) float64 {
			return float64(old.Patterns[p].OnTurn+old.Patterns[p].OffTurn) / 2 / gomoku.ScoreUnit
		},
		func(p gomoku.Pattern) bool { return p.Threat() > gomoku.Useless }, 0.001, 0.003)
	bonus := newPatternTable(
		func(p gomoku.Pattern) float64 {
			return float64(old.Patterns[p].OnTurn-old.Patterns[p].OffTurn) / 2 / gomoku.ScoreUnit
		},
		func(p gomoku.Pattern) bool { return p.Threat() > gomoku.Alone }, 0.001, 0.003)

	descend("estimate", positions, func(p position) float64 {
		sum := 0.0
		for _, c := range p.counts {
			sum += worth.values[c.pattern]*float64(c.mine-c.theirs) + bonus.values[c.pattern]*float64(c.mine+c.theirs)
		}
		share := min(max(sigmoid(sum), 1e-9), 1-1e-9)
		for _, c := range p.counts {
			worth.gradient[c.pattern] += (share - p.target) * float64(c.mine-c.theirs)
			bonus.gradient[c.pattern] += (share - p.target) * float64(c.mine+c.theirs)
		}
		return -p.target*math.Log(share) - (1-p.target)*math.Log(1-share)
	}, worth, bonus)

	for i, p := range patterns {
		weight := next.Patterns[p]
		weight.OnTurn = round((worth.values[i] + bonus.values[i]) * gomoku.ScoreUnit)
		weight.OffTurn = round((worth.values[i] - bonus.values[i]) * gomoku.ScoreUnit)
		next.Patterns[p] = weight
	}
}

// fitPriorities makes the moves that were chosen as likely as it can, under a softmax of the priorities.
func fitPriorities(old, next *gomoku.Weights, choices []choice) {
	const rate, decay = 0.01, 0.0003
	all := func(gomoku.Pattern) bool { return true }
	attack := newPatternTable(func(p gomoku.Pattern) float64 { return float64(old.Patterns[p].Attack) / gomoku.PriorityUnit }, all, rate, decay)
	defence := newPatternTable(func(p gomoku.Pattern) float64 { return float64(old.Patterns[p].Defence) / gomoku.PriorityUnit }, all, rate, decay)
	var after [2]*table
	for i, weights := range old.After {
		var start []float64
		for _, weight := range weights {
			start = append(start, float64(weight)/gomoku.PriorityUnit)
		}
		after[i] = newTable(start, rate, decay)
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
		weight := next.Patterns[p]
		weight.Attack, weight.Defence = round(attack.values[i]*gomoku.PriorityUnit), round(defence.values[i]*gomoku.PriorityUnit)
		next.Patterns[p] = weight
	}
	for i, t := range after {
		for offset, value := range t.values {
			next.After[i][offset] = round(value * gomoku.PriorityUnit)
		}
	}
}

func round(x float64) int { return int(math.Round(x)) }
