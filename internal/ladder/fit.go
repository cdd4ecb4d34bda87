package ladder

import (
	"maps"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/rules"
)

// maxHistory is reached after more than a million games, since the points grow further apart.
const maxHistory = 128

// Estimate is a rating in Elo, and half the width of its 95% interval.
type Estimate struct {
	Rating int `json:"rating"`
	Error  int `json:"error"`
}

// Deviation returns the standard error.
func (e Estimate) Deviation() int {
	return int(math.Round(float64(e.Error) / 1.96))
}

// Provisional holds for a rating that is as unsure as a provisional one of a person's.
func (e Estimate) Provisional() bool {
	return rating.Rating{Deviation: float64(e.Deviation())}.Provisional()
}

// Moment is a version's rating after so many games.
type Moment struct {
	Games  int `json:"games"`
	Rating int `json:"rating"`
}

// HistoryToNow returns the history, ending with the present rating.
func (r Record) HistoryToNow() []Moment {
	if r.Estimate == nil {
		return []Moment{}
	}
	past := slices.DeleteFunc(slices.Clone(r.History), func(m Moment) bool { return m.Games == r.Games() })
	return append(past, Moment{r.Games(), r.Estimate.Rating})
}

func (e *entry) isAnchor() bool {
	return e.House && e.Player.Name == Anchor
}

func (l *Ladder) refit() {
	for board := range l.unfitted {
		l.fit(board)
	}
	clear(l.unfitted)
}

// fit rates all of a board's versions together. One whose link to the anchor was
// dropped keeps its last rating.
func (l *Ladder) fit(board rules.Variant) {
	versions := l.versionsWhere(func(e *entry) bool { return e.Board == board })
	anchor := slices.IndexFunc(versions, (*entry).isAnchor)
	if anchor < 0 {
		return
	}
	indexes := map[int]int{}
	for i, e := range versions {
		indexes[e.Number] = i
	}
	var pairings []rating.Pairing
	for _, key := range slices.SortedFunc(maps.Keys(l.scores), opponents.compare) {
		if first, found := indexes[key.first]; found {
			pairings = append(pairings, l.scores[key].pairing(first, indexes[key.second]))
		}
	}
	fit := rating.NewFit(len(versions), pairings, nil)
	leads, margins := fit.Leads([]int{anchor}), fit.Margins([]int{anchor})
	for i, e := range versions {
		e.linked = !math.IsNaN(margins[i])
		if e.linked {
			e.rate(Estimate{AnchorRating + int(math.Round(leads[i])), int(math.Round(margins[i]))})
		}
	}
}

// rate adds to the history whenever the games have grown by a tenth.
func (e *entry) rate(estimate Estimate) {
	if e.Estimate == nil || *e.Estimate != estimate {
		e.Estimate, e.changed = &estimate, true
	}
	if n := len(e.History); n == 0 || 10*e.Games() >= 11*e.History[n-1].Games {
		e.History, e.changed = append(e.History[max(0, n+1-maxHistory):], Moment{e.Games(), estimate.Rating}), true
	}
}
