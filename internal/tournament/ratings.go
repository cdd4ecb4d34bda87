package tournament

import (
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// Scale says what a tournament's ratings are measured from.
type Scale string

// The scales.
const (
	FromAnchor   Scale = "anchor"   // Settings.Anchor, once it has a rated game
	FromOpponent Scale = "opponent" // each of two entrants has its lead over the other
	FromMean     Scale = "mean"     // the mean of the rated entrants is 0
)

// ratings is a fit of the games so far, on the tournament's scale.
type ratings struct {
	fit   *rating.Fit
	games int // in the table then
	scale Scale
	over  []int      // the entrants that the others are measured from
	elo   []*float64 // nil for an entrant with no rated game
}

// rated fits the games again if there are new ones.
func (t *Table) rated() *ratings {
	if t.ratings.fit != nil && t.ratings.games == t.games {
		return &t.ratings
	}
	fit := rating.NewFit(len(t.entrants), t.pairings, t.ratings.fit)
	r := ratings{fit: fit, games: t.games, scale: FromMean, over: fit.Rated()}
	var origin float64
	switch {
	case t.Anchor != nil && slices.Contains(r.over, slices.Index(t.Entrants, t.Anchor.Name)):
		r.scale, r.over, origin = FromAnchor, []int{slices.Index(t.Entrants, t.Anchor.Name)}, t.Anchor.Elo
	case len(t.entrants) == 2:
		r.scale = FromOpponent
	}
	for _, lead := range fit.Leads(r.over) {
		r.elo = append(r.elo, finite(origin+lead*r.stretch()))
	}
	t.ratings = r
	return &t.ratings
}

// stretch turns a lead over the mean of two entrants into the lead over the other.
func (r *ratings) stretch() float64 {
	if r.scale == FromOpponent {
		return 2
	}
	return 1
}

// errors returns half the width of each entrant's 95% interval, or nil where it has none.
func (r *ratings) errors() (errors []*float64) {
	for _, margin := range r.fit.Margins(r.over) {
		errors = append(errors, finite(margin*r.stretch()))
	}
	if r.scale == FromAnchor {
		errors[r.over[0]] = nil
	}
	return errors
}

// finite returns a rating to a hundredth, or nil for what JSON cannot hold.
func finite(elo float64) *float64 {
	if math.IsNaN(elo) || math.IsInf(elo, 0) {
		return nil
	}
	return new(math.Round(elo*100)/100 + 0) // adding turns -0 into 0
}

// Refitted returns the results with ratings fitted to the crosstable, for a tournament
// whose games are gone. It cannot tell pairs or walkovers, and spreads the repeats evenly.
// The history is only the present, and an SPRT stays as it was.
func (r Report) Refitted() Results {
	t := NewTable(r.Settings)
	var entrantAt []int
	for _, s := range r.Standings {
		entrantAt = append(entrantAt, slices.Index(t.Entrants, s.Name))
	}
	if len(entrantAt) != len(t.entrants) || len(r.Crosstable) != len(entrantAt) || slices.Contains(entrantAt, -1) {
		return r.Results
	}
	for place, s := range r.Standings {
		i := entrantAt[place]
		e := &t.entrants[i]
		e.Score, e.forfeits, e.lastForfeit, e.byes, e.outIn, e.outByLot = s.Score, s.Forfeits, s.LastForfeit, s.Byes, s.OutIn, s.OutByLot
		for column, score := range r.Crosstable[place][:min(len(entrantAt), len(r.Crosstable[place]))] {
			j := entrantAt[column]
			e.against[j] = score
			if i < j && score.Played() > 0 {
				p := &t.pairings[t.pairingOf(i, j)]
				p.Singles, p.Copies = [3]int{score.Losses, score.Draws, score.Wins}, float64(r.Repeated)/float64(max(1, r.Games))
			}
		}
	}
	t.games = r.Games
	fitted, results := t.Results(), r.Results
	results.Standings, results.Crosstable, results.Scale, results.LOS = fitted.Standings, fitted.Crosstable, fitted.Scale, fitted.LOS
	results.History = []Moment{t.moment()}
	return results
}
