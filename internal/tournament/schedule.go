package tournament

import "iter"

// match is two entrants, by their index. The first has X in the first game.
type match struct {
	first, second int
}

// stage is matches that can all be played at once.
type stage struct {
	matches []match
	games   int // of each
}

// slot is one game of the schedule.
type slot struct {
	number  int // from 1
	round   int
	x, o    int
	opening int  // shared by the games that begin alike
	returns bool // it is the slot before, with the sides swapped
}

// schedule yields each stage's slots. All of them must be played and counted
// before the next stage is asked for.
func (t *table) schedule() iter.Seq[iter.Seq[slot]] {
	stages := map[Format]iter.Seq[stage]{RoundRobin: t.roundRobin, Gauntlet: t.gauntlet, Swiss: t.swiss, Knockout: t.knockout}
	return func(yield func(iter.Seq[slot]) bool) {
		next := slot{number: 1}
		for s := range stages[t.Format] {
			next.round = t.round
			if !yield(s.slots(next)) {
				return
			}
			next.number += len(s.matches) * s.games
			next.opening += (s.games + 1) / 2
		}
	}
}

// slots gives every match one pair of games before any has a second, so that the
// standings are fair at any moment.
func (s stage) slots(next slot) iter.Seq[slot] {
	return func(yield func(slot) bool) {
		for left := s.games; left > 0; left -= 2 {
			for _, m := range s.matches {
				next.x, next.o = m.first, m.second
				for i := range min(2, left) {
					if next.returns = i == 1; !yield(next) {
						return
					}
					next.number, next.x, next.o = next.number+1, next.o, next.x
				}
			}
			next.opening++
		}
	}
}

// roundRobin lists the matches as if in rounds, by the circle method, so that
// games in play at once seldom share a bot.
func (t *table) roundRobin(yield func(stage) bool) {
	n := len(t.Entrants)
	circle := n - 1 + n%2 // the last place stays put, and is empty if n is odd
	var matches []match
	for turn := range circle {
		if circle < n {
			matches = append(matches, alternating(turn, circle))
		}
		for step := 1; step <= circle/2; step++ {
			matches = append(matches, alternating((turn+step)%circle, (turn+circle-step)%circle))
		}
	}
	yield(stage{matches, t.Games})
}

func (t *table) gauntlet(yield func(stage) bool) {
	var matches []match
	for other := 1; other < len(t.Entrants); other++ {
		matches = append(matches, alternating(0, other))
	}
	yield(stage{matches, t.Games})
}

// alternating has each entrant begin against every other one of the rest.
func alternating(a, b int) match {
	if a, b = min(a, b), max(a, b); (a+b)%2 == 0 {
		return match{b, a}
	}
	return match{a, b}
}

// evening gives the first X to the entrant who has had it less.
func (t *table) evening(a, b int) match {
	if t.entrants[a].extraX > t.entrants[b].extraX {
		return match{b, a}
	}
	return match{a, b}
}
