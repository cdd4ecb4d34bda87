package tournament

import "slices"

// mostSwissRounds leaves everyone, the bye included, a stranger to half of the
// field. By Dirac's argument a pairing without repeats then exists, and pairUp
// finds it.
func mostSwissRounds(entrants int) int {
	return (entrants + 1) / 2
}

func (t *table) swiss(yield func(stage) bool) {
	bye := len(t.Entrants) // plays the entrant who sits out
	strangers := func(a, b int) bool {
		if a, b = min(a, b), max(a, b); b == bye {
			return t.entrants[a].byes == 0
		}
		return t.entrants[a].against[b].Played() == 0
	}
	// Two who have both had one side twice more than the other cannot both be repaid.
	suited := func(a, b int) bool {
		return strangers(a, b) && (max(a, b) == bye || t.entrants[a].extraX*t.entrants[b].extraX < 4)
	}

	for round := 1; round <= t.Rounds; round++ {
		t.round = round
		field := t.ranking()
		if len(field)%2 == 1 {
			field = append(field, bye)
		}
		var matches []match
		for _, pair := range pairRound(field, suited, strangers) {
			if max(pair.first, pair.second) == bye {
				t.entrants[min(pair.first, pair.second)].byes++
			} else {
				matches = append(matches, t.evening(pair.first, pair.second))
			}
		}
		if !yield(stage{matches, t.Games}) {
			return
		}
	}
}

// pairRound begins further down the field if it must, and then settles for less.
func pairRound(field []int, wanted, needed func(a, b int) bool) []match {
	for first := range field {
		if pairs, ok := pairUp(slices.Concat(field[first:], field[:first]), wanted); ok {
			return pairs
		}
	}
	pairs, _ := pairUp(field, needed)
	return pairs
}

// pairUp gives each, from the top down, the nearest opponent allowed. Any two
// who are left then share out the lowest pair that suits them.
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
		if pairs, ok = shareOut(pairs, two[0], two[1], allowed); !ok {
			return nil, false
		}
	}
	return pairs, true
}

func shareOut(pairs []match, a, b int, allowed func(a, b int) bool) ([]match, bool) {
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
