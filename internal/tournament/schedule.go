package tournament

import (
	"iter"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
)

// match is two entrants, by their index. The first has X in the first game.
type match struct {
	first, second int
}

// stage is matches that can all be played at once.
type stage struct {
	matches  []match
	games    int // of each
	tieBreak int
}

// Slot is one game of the schedule.
type Slot struct {
	Number   int // from 1
	Round    int
	X, O     int  // indexes of entrants
	Opening  int  // the same for games that have the same opening
	TieBreak int  // in a knockout: 1 in a match's first pair of tie-breaks, and so on
	Swapped  bool // it is the second of a pair: the slot before, with the sides swapped
}

// GameSlot returns what a slot's game records of its place in the tournament.
func (r Report) GameSlot(s Slot) game.Slot {
	return game.Slot{
		Tournament: r.ID, Number: s.Number, Round: s.Round,
		Think: time.Duration(r.Settings.ThinkMs) * time.Millisecond, Seed: r.Settings.random(forBots, s.Number).Int64(),
	}
}

// Schedule yields each stage's slots. All of them must be played and counted
// before the next stage is asked for.
func (t *Table) Schedule() iter.Seq[iter.Seq[Slot]] {
	return func(yield func(iter.Seq[Slot]) bool) {
		next := Slot{Number: 1}
		t.format.stages(t, func(s stage) bool {
			next.Round, next.TieBreak = t.round, s.tieBreak
			for _, m := range s.matches {
				if listed := t.matchOf(m.first); listed != nil {
					listed.Planned += s.games
				}
			}
			slots := s.slots(next)
			next.Number += len(s.matches) * s.games
			next.Opening += (s.games + 1) / 2
			return yield(slots)
		})
	}
}

// slots gives every match one pair of games before any has a second, so that the
// standings are fair at any moment.
func (s stage) slots(next Slot) iter.Seq[Slot] {
	return func(yield func(Slot) bool) {
		for left := s.games; left > 0; left -= 2 {
			for _, m := range s.matches {
				next.X, next.O = m.first, m.second
				for i := range min(2, left) {
					next.Swapped = i == 1
					if !yield(next) {
						return
					}
					next.Number, next.X, next.O = next.Number+1, next.O, next.X
				}
			}
			next.Opening++
		}
	}
}

// alternating gives each entrant the first X against half of the others.
func alternating(a, b int) match {
	a, b = min(a, b), max(a, b)
	if (a+b)%2 == 0 {
		return match{b, a}
	}
	return match{a, b}
}

// balanceSides gives the first X to the entrant who has had it less.
func (t *Table) balanceSides(a, b int) match {
	if t.entrants[a].extraX > t.entrants[b].extraX {
		return match{b, a}
	}
	return match{a, b}
}
