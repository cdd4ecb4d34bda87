package tournament

import (
	"cmp"
	"fmt"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// results returns the table as it stands, but for the repeated games.
func (t *table) results() Results {
	r := Results{
		Games: t.games, Planned: t.planned() + t.extraGames, Round: t.round, Rounds: t.rounds(),
		History: append([]Moment{}, t.history...), SPRT: t.sprt(),
	}
	if t.games%t.spacing != 0 {
		r.History = append(r.History, t.moment())
	}
	if len(t.entrants) == 2 {
		r.LOS = new(t.sample(0).Superiority())
	}
	ranking := t.ranking()
	for place, i := range ranking {
		standing := t.standing(i)
		if standing.Rank = place + 1; place > 0 && t.compare(ranking[place-1], i) == 0 {
			standing.Rank = r.Standings[place-1].Rank
		}
		row := make([]Score, len(ranking))
		for column, j := range ranking {
			row[column] = t.entrants[i].against[j]
		}
		r.Standings, r.Crosstable = append(r.Standings, standing), append(r.Crosstable, row)
	}
	return r
}

// ranking returns the entrants, the best first, and equals in their own order.
func (t *table) ranking() []int {
	ranking := make([]int, len(t.entrants))
	for i := range ranking {
		ranking[i] = i
	}
	slices.SortStableFunc(ranking, t.compare)
	return ranking
}

// compare is negative if a ranks above b.
func (t *table) compare(a, b int) int {
	lasted := func(i int) int { return cmp.Or(t.entrants[i].outIn, math.MaxInt) }
	return cmp.Or(cmp.Compare(lasted(b), lasted(a)), cmp.Compare(t.points(b), t.points(a)), cmp.Compare(t.buchholz(b), t.buchholz(a)))
}

// points counts a Swiss bye as a match won whole.
func (t *table) points(i int) float64 {
	e := t.entrants[i]
	if t.Format == Swiss {
		return e.Points() + float64(e.byes*t.Games)
	}
	return e.Points()
}

func (t *table) buchholz(i int) (points float64) {
	if t.Format != Swiss {
		return 0
	}
	for opponent, score := range t.entrants[i].against {
		if score.Played() > 0 {
			points += t.points(opponent)
		}
	}
	return points
}

func (t *table) standing(i int) Standing {
	e, sample := t.entrants[i], t.sample(i)
	elo, margin := sample.Elo()
	s := Standing{
		Name: t.Entrants[i], Played: e.Played(), Score: e.Score, Points: t.points(i),
		Forfeits: e.forfeits, LastForfeit: e.lastForfeit,
		Elo: finite(elo), EloError: finite(margin), EloNote: eloNote(sample, e.Score),
		Byes: e.byes, OutIn: e.outIn, OutByLot: e.outByLot,
	}
	if t.Format == Swiss {
		s.Buchholz = new(t.buchholz(i))
	}
	return s
}

// eloNote has the gist before any colon. A game whose pair is unfinished is in
// the score, but not yet in the sample.
func eloNote(sample rating.Sample, score Score) string {
	switch elo, margin := sample.Elo(); {
	case sample.Size() == 0, math.IsInf(elo, 0) && max(score.Wins, score.Losses) < score.Played():
		return "too few games to rate"
	case math.IsInf(elo, +1):
		return fmt.Sprintf("won every game: above %+d Elo, with 95%% confidence", int(math.Floor(sample.SweepBound())))
	case math.IsInf(elo, -1):
		return fmt.Sprintf("lost every game: below %+d Elo, with 95%% confidence", int(math.Ceil(-sample.SweepBound())))
	case finite(margin) == nil:
		return "too few games, or too one-sided, for an error bar"
	case margin == 0:
		return "its score never varied, so the error bar says little"
	}
	return ""
}

func (t *table) moment() Moment {
	m := Moment{Games: t.games}
	for i := range t.entrants {
		elo, _ := t.sample(i).Elo()
		m.Elo = append(m.Elo, finite(elo))
	}
	return m
}

// sprt returns nil unless the tournament is such a test.
func (t *table) sprt() *SPRT {
	if t.SPRT == nil {
		return nil
	}
	test := &SPRT{Elo0: t.SPRT[0], Elo1: t.SPRT[1], Lower: -rating.DecisiveRatio, Upper: rating.DecisiveRatio}
	switch test.LLR = t.sample(0).LogLikelihoodRatio(test.Elo0, test.Elo1); {
	case test.LLR <= test.Lower:
		test.Result = "H0"
	case test.LLR >= test.Upper:
		test.Result = "H1"
	}
	return test
}

func (t *table) decided() bool {
	return t.SPRT != nil && t.sprt().Result != ""
}

// finite returns a rating to a hundredth, or nil for what JSON cannot hold.
func finite(elo float64) *float64 {
	if math.IsNaN(elo) || math.IsInf(elo, 0) {
		return nil
	}
	return new(math.Round(elo*100)/100 + 0) // adding turns -0 into 0
}
