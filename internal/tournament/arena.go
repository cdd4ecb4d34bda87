package tournament

import (
	"cmp"
	"math"
	"slices"
)

// Arena pairs whoever is free, for a set time.
const Arena Format = "arena"

// doublingStreak is the wins in a row after which a game's points are doubled.
const doublingStreak = 2

// arena has no schedule. Its games come from [Table.PairFree].
type arena struct{ formatDefaults }

func (arena) matches(Settings) int                     { return 0 }
func (arena) stages(*Table, func(stage) bool)          {}
func (arena) allowsSPRT() bool                         { return false }
func (arena) points(t *Table, i int) float64           { return float64(t.entrants[i].arena.points) }
func (arena) tieBreak(t *Table, i int) (float64, bool) { return float64(t.entrants[i].Wins), false }

// arenaRecord is what an arena needs of an entrant's games, which must be counted in their order.
type arenaRecord struct {
	points, streak int
	opponent, side int // of the last game; side is 1 for X, -1 for O, and 0 before any game
	freeSince      int // the results in the table when that game ended
}

func (a *arenaRecord) add(opponent, halves, side, counted int) {
	a.points += halves
	if a.streak >= doublingStreak {
		a.points += halves
	}
	a.streak++
	if halves < 2 {
		a.streak = 0
	}
	a.opponent, a.side, a.freeSince = opponent, side, counted
}

// OnStreak reports whether the entrant's next game in an arena counts double.
func (s Standing) OnStreak() bool {
	return s.Streak >= doublingStreak
}

// rankArena numbers standings that are in order.
func rankArena(standings []Standing) {
	for i := range standings {
		s := &standings[i]
		s.Rank = i + 1
		if i > 0 && standings[i-1].Points == s.Points && standings[i-1].Wins == s.Wins {
			s.Rank = standings[i-1].Rank
		}
	}
}

// PairFree returns an arena's next games, numbered from next, for the active entrants
// that are not playing. Nobody meets their last opponent unless the two are alone.
func (t *Table) PairFree(playing map[int]bool, next int) (slots []Slot) {
	free, active := t.freeByTurn(playing)
	if len(free) < 2 {
		return nil
	}
	allowed := func(a, b int) bool { return active == 2 || !t.playedLast(a, b) && !t.playedLast(b, a) }
	pairs, left := t.pairNeighbours(free, allowed)
	for len(left) >= 2 { // two who have just met can take the places of another pair
		more, split := splitPair(pairs, left[0], left[1], allowed)
		if !split {
			break
		}
		pairs, left = more, left[2:]
	}
	for i, m := range pairs {
		first, second := &t.entrants[m.first], &t.entrants[m.second]
		if cmp.Or(first.extraX-second.extraX, first.arena.side-second.arena.side) > 0 {
			m = match{m.second, m.first}
		}
		slots = append(slots, Slot{Number: next + i, Round: 1, X: m.first, O: m.second})
	}
	return slots
}

// freeByTurn returns those who want a game: people before bots, and then by how long
// they have waited. active also counts those who are playing.
func (t *Table) freeByTurn(playing map[int]bool) (free []int, active int) {
	var bots []int
	for i, e := range t.Roster {
		if !t.active(i) {
			continue
		}
		active++
		switch {
		case playing[i]:
		case e.Player.Bot:
			bots = append(bots, i)
		default:
			free = append(free, i)
		}
	}
	byWait := func(a, b int) int { return t.entrants[a].arena.freeSince - t.entrants[b].arena.freeSince }
	slices.SortStableFunc(free, byWait)
	slices.SortStableFunc(bots, byWait)
	return append(free, bots...), active
}

func (t *Table) playedLast(entrant, opponent int) bool {
	last := t.entrants[entrant].arena
	return last.side != 0 && last.opponent == opponent
}

// pairNeighbours lets each in turn have the nearest opponent in the standings. Two
// who are owed the same side count as further apart.
func (t *Table) pairNeighbours(free []int, allowed func(a, b int) bool) (pairs []match, left []int) {
	place := make([]int, len(t.entrants))
	for i, entrant := range t.ranking() {
		place[entrant] = i
	}
	for len(free) > 0 {
		a, nearest, least := free[0], -1, math.MaxInt
		free = free[1:]
		// Of an odd number, the last in turn sits out unless nobody else will do.
		for i, b := range free {
			if i == len(free)-1 && len(free)%2 == 0 && nearest >= 0 {
				break
			}
			distance := max(place[a]-place[b], place[b]-place[a]) + 4*max(0, t.entrants[a].extraX*t.entrants[b].extraX)
			if distance < least && allowed(a, b) {
				nearest, least = i, distance
			}
		}
		if nearest < 0 {
			left = append(left, a)
			continue
		}
		pairs = append(pairs, match{a, free[nearest]})
		free = slices.Delete(free, nearest, nearest+1)
	}
	return pairs, left
}
