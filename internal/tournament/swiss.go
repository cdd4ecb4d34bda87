package tournament

import (
	"cmp"
	"slices"
)

// Swiss pairs entrants who are close in the standings. The same two meet twice only in an
// open tournament with too few active entrants for its rounds.
const Swiss Format = "swiss"

type swiss struct{ formatDefaults }

func (f swiss) matches(s Settings) int { return len(s.Entrants) / 2 * f.rounds(s) }
func (swiss) rounds(s Settings) int    { return cmp.Or(s.Rounds, knockout{}.rounds(s)) }

func (f swiss) chosenRounds(s Settings) (int, error) {
	if s.Open { // its size is not yet known
		return s.Rounds, within("The rounds", cmp.Or(s.Rounds, 1), 1, maxOpenRounds)
	}
	rounds := f.rounds(s)
	return rounds, within("The rounds of a Swiss of this size", rounds, 1, mostSwissRounds(len(s.Entrants)))
}

// mostSwissRounds leaves everyone, the bye included, half of the field still to meet.
// By Dirac's theorem a pairing without repeats then exists, and pairUp finds it.
func mostSwissRounds(entrants int) int {
	return (entrants + 1) / 2
}

// points counts a bye as a win in every game of a match.
func (swiss) points(t *Table, i int) float64 {
	return t.entrants[i].Points() + float64(t.entrants[i].byes*t.Games)
}

// tieBreak is the Buchholz score: the sum of the opponents' points.
func (f swiss) tieBreak(t *Table, i int) (sum float64, used bool) {
	for opponent, score := range t.entrants[i].against {
		if score.Played() > 0 {
			sum += f.points(t, opponent)
		}
	}
	return sum, true
}

func (f swiss) stages(t *Table, yield func(stage) bool) {
	bye := len(t.Entrants) // the opponent of the entrant who sits out
	notMet := func(a, b int) bool {
		a, b = min(a, b), max(a, b)
		if b == bye {
			return t.entrants[a].byes == 0
		}
		return t.entrants[a].against[b].Played() == 0
	}
	// Two who both have two extra games on the same side cannot both get the other.
	preferred := func(a, b int) bool {
		return notMet(a, b) && (max(a, b) == bye || t.entrants[a].extraX*t.entrants[b].extraX < 4)
	}

	for round := 1; round <= f.rounds(t.Settings); round++ {
		t.round = round
		field := slices.DeleteFunc(t.ranking(), func(i int) bool { return !t.takesPart(i) })
		if len(field)%2 == 1 {
			field = append(field, bye)
		}
		var matches []match
		for _, pair := range pairRound(field, preferred, notMet) {
			if max(pair.first, pair.second) == bye {
				t.entrants[min(pair.first, pair.second)].byes++
				t.listMatch(min(pair.first, pair.second))
			} else {
				t.listMatch(pair.first, pair.second)
				matches = append(matches, t.balanceSides(pair.first, pair.second))
			}
		}
		t.extraGames -= (len(t.Entrants)/2 - len(matches)) * t.Games
		if !yield(stage{matches: matches, games: t.Games}) {
			return
		}
	}
}

// pairRound tries each rule from each starting place, and then allows any pair.
func pairRound(field []int, rules ...func(a, b int) bool) []match {
	for _, allowed := range rules {
		for first := range field {
			if pairs, ok := pairUp(slices.Concat(field[first:], field[:first]), allowed); ok {
				return pairs
			}
		}
	}
	pairs, _ := pairUp(field, func(int, int) bool { return true })
	return pairs
}

// pairUp gives each, from the top down, the nearest opponent allowed. Any two
// who are left over then split the lowest pair whose members they may play.
func pairUp(field []int, allowed func(a, b int) bool) (pairs []match, ok bool) {
	var left []int
	for waiting := slices.Clone(field); len(waiting) > 0; {
		top := waiting[0]
		waiting = waiting[1:]
		if i := slices.IndexFunc(waiting, func(other int) bool { return allowed(top, other) }); i >= 0 {
			pairs = append(pairs, match{top, waiting[i]})
			waiting = slices.Delete(waiting, i, i+1)
		} else {
			left = append(left, top)
		}
	}
	for two := range slices.Chunk(left, 2) {
		pairs, ok = splitPair(pairs, two[0], two[1], allowed)
		if !ok {
			return nil, false
		}
	}
	return pairs, true
}

func splitPair(pairs []match, a, b int, allowed func(a, b int) bool) ([]match, bool) {
	for i, pair := range slices.Backward(pairs) {
		for _, split := range []match{pair, {pair.second, pair.first}} {
			if allowed(split.first, a) && allowed(split.second, b) {
				pairs[i] = match{split.first, a}
				return append(pairs, match{split.second, b}), true
			}
		}
	}
	return nil, false
}
