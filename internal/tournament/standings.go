package tournament

import (
	"cmp"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// Results returns the table as it stands.
func (t *Table) Results() Results {
	r := Results{
		Games: t.games, Planned: max(t.games, t.planned()+t.extraGames), Round: t.round, Rounds: t.format.rounds(t.Settings),
		Standings: []Standing{}, Crosstable: [][]Score{}, History: []Moment{}, Matches: t.matchResults(),
	}
	ranking := t.ranking()
	slices.SortStableFunc(ranking, t.removedLast)
	for place, i := range ranking {
		standing := t.standing(i)
		standing.Rank = place + 1
		if place > 0 && t.removedLast(ranking[place-1], i) == 0 && t.compare(ranking[place-1], i) == 0 {
			standing.Rank = r.Standings[place-1].Rank
		}
		r.Standings = append(r.Standings, standing)
	}
	if t.Format != Arena {
		r.Crosstable = t.crosstable(ranking)
	}
	if !t.Open {
		t.addStatistics(&r, ranking)
	}
	return r
}

func (t *Table) crosstable(ranking []int) [][]Score {
	rows := make([][]Score, len(ranking))
	for row, i := range ranking {
		rows[row] = make([]Score, len(ranking))
		for column, j := range ranking {
			rows[row][column] = t.entrants[i].against[j]
		}
	}
	return rows
}

// addStatistics adds what tells the strength of bots.
func (t *Table) addStatistics(r *Results, ranking []int) {
	r.History, r.SPRT, r.Repeated, r.Scale = append(r.History, t.history...), t.sprt(), t.repeated, t.rated().scale
	if t.games < r.Planned && t.exhausted() {
		r.StoppedBy = Repeats
	}
	if t.games%t.spacing != 0 {
		r.History = append(r.History, t.moment())
	}
	if len(t.entrants) == 2 {
		r.LOS = new(t.headToHead().Superiority())
	}
	errors := t.rated().errors()
	for place, i := range ranking {
		s := &r.Standings[place]
		s.Elo, s.EloError = t.rated().elo[i], errors[i]
		s.EloNote = s.Caveat(t.Settings).String()
	}
}

// ranking returns the entrants, the best first, and equals in their own order.
func (t *Table) ranking() []int {
	ranking := make([]int, len(t.entrants))
	for i := range ranking {
		ranking[i] = i
	}
	slices.SortStableFunc(ranking, t.compare)
	return ranking
}

// compare is negative if a ranks above b.
func (t *Table) compare(a, b int) int {
	lasted := func(i int) int { return cmp.Or(t.entrants[i].outIn, math.MaxInt) }
	if t.Open && t.Format == Knockout { // points would favour whoever needed tie-breaks
		return cmp.Compare(lasted(b), lasted(a))
	}
	tieBreakA, _ := t.format.tieBreak(t, a)
	tieBreakB, _ := t.format.tieBreak(t, b)
	return cmp.Or(cmp.Compare(lasted(b), lasted(a)), cmp.Compare(t.format.strength(t, b), t.format.strength(t, a)),
		cmp.Compare(t.format.points(t, b), t.format.points(t, a)), cmp.Compare(tieBreakB, tieBreakA))
}

// removedLast keeps an entrant who was removed from winning on their earlier points. It is
// not part of compare, since a Swiss must pair its past rounds again as it did then.
func (t *Table) removedLast(a, b int) int {
	removed := func(i int) int {
		if t.Open && t.Format != Knockout && t.Roster[i].State == Removed {
			return 1
		}
		return 0
	}
	return removed(a) - removed(b)
}

func (t *Table) standing(i int) Standing {
	e := t.entrants[i]
	s := Standing{
		Name: t.Entrants[i], Played: e.Played(), Score: e.Score, Points: t.format.points(t, i),
		Forfeits: e.forfeits, LastForfeit: e.lastForfeit,
		MeanMs: (e.totalMs + e.timedMoves/2) / max(1, e.timedMoves), LongestMs: e.longestMs,
		Byes: e.byes, OutIn: e.outIn, OutByLot: e.outByLot, Streak: e.arena.streak,
	}
	if tieBreak, used := t.format.tieBreak(t, i); used {
		s.Buchholz = &tieBreak
	}
	if t.Open {
		s.Player = t.Roster[i].Player.ID
	}
	return s
}

func (t *Table) moment() Moment {
	return Moment{Games: t.games, Elo: t.rated().elo}
}

// headToHead returns the rated games of a tournament of two.
func (t *Table) headToHead() *rating.Pairing {
	if len(t.pairings) == 0 {
		return &rating.Pairing{}
	}
	return &t.pairings[0]
}

// sprt returns nil unless the tournament is such a test.
func (t *Table) sprt() *SPRT {
	if t.SPRT == nil {
		return nil
	}
	test := &SPRT{Elo0: t.SPRT[0], Elo1: t.SPRT[1], Lower: -rating.DecisiveRatio, Upper: rating.DecisiveRatio}
	test.LLR = t.headToHead().LogLikelihoodRatio(test.Elo0, test.Elo1)
	switch {
	case test.LLR <= test.Lower:
		test.Result = "H0"
	case test.LLR >= test.Upper:
		test.Result = "H1"
	}
	return test
}

// Done reports whether the games that are left need not be played: an SPRT has reached
// a bound, or no pairing can yield anything new.
func (t *Table) Done() bool {
	return t.SPRT != nil && t.sprt().Result != "" || t.exhausted()
}
