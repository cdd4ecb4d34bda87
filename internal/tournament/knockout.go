package tournament

import (
	"math/bits"
	"slices"
)

// Knockout eliminates the loser of each match.
const Knockout Format = "knockout"

// tieBreaks is how many more pairs of games a level match gets. It is then decided
// at random, since two perfect players would tie for ever.
const tieBreaks = 2

type knockout struct{ formatDefaults }

func (knockout) matches(s Settings) int  { return max(0, len(s.Entrants)-1) }
func (k knockout) rounds(s Settings) int { return bits.Len(uint(k.matches(s))) }
func (knockout) allowsSPRT() bool        { return false }

func (k knockout) stages(t *Table, yield func(stage) bool) {
	field := bracket(k.rounds(t.Settings))
	for round := 1; len(field) > 1; round++ {
		t.round = round
		var matches []match
		for two := range slices.Chunk(field, 2) {
			if two[1] < len(t.Entrants) {
				matches = append(matches, t.balanceSides(two[0], two[1]))
				t.listMatch(two[0], two[1])
			} else {
				t.listMatch(two[0])
				t.entrants[two[0]].byes++
			}
		}
		played := t.playRound(matches, yield)
		if !played {
			return
		}
		field = slices.DeleteFunc(field, func(i int) bool { return i >= len(t.Entrants) || t.entrants[i].outIn > 0 })
	}
}

// bracket returns the seeds in the order that keeps the best apart for longest.
// Those beyond the entrants are byes, and so fall to the top seeds.
func bracket(rounds int) []int {
	seeds := []int{0}
	for range rounds {
		var wider []int
		for _, seed := range seeds {
			wider = append(wider, seed, 2*len(seeds)-1-seed)
		}
		seeds = wider
	}
	return seeds
}

// playRound eliminates one entrant of each match. It reports false if yield does.
func (t *Table) playRound(level []match, yield func(stage) bool) bool {
	games := t.Games
	for extra := 0; extra <= tieBreaks && len(level) > 0; extra++ {
		if extra > 0 {
			games = 2
			t.extraGames += games * len(level)
		}
		if !yield(stage{level, games, extra}) {
			return false
		}
		level = slices.DeleteFunc(slices.Clone(level), t.eliminateLoser)
	}
	lots := t.random(forLots, t.round)
	for _, m := range level {
		loser := &t.entrants[[]int{m.first, m.second}[lots.IntN(2)]]
		loser.outIn, loser.outByLot = t.round, true
	}
	return true
}

func (t *Table) eliminateLoser(m match) (decided bool) {
	score := t.entrants[m.first].against[m.second]
	switch {
	case score.Wins > score.Losses:
		t.entrants[m.second].outIn = t.round
	case score.Wins < score.Losses:
		t.entrants[m.first].outIn = t.round
	}
	return score.Wins != score.Losses
}
