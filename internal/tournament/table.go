package tournament

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxHistory is enough for a chart. When it is reached, every second moment is dropped.
const maxHistory = 64

// Table counts a tournament's results, in memory that does not grow with them.
type Table struct {
	Settings
	format     format
	entrants   []entrant
	games      int
	extraGames int // scheduled as tie-breaks
	round      int

	halves  map[int]int // for each pair with one result, X's half points in it, by the pair's first slot
	history []Moment
	spacing int // games between moments
}

type entrant struct {
	Score
	against     []Score
	pairs       rating.Sample
	extraX      int // games as X, less those as O
	forfeits    int
	lastForfeit string
	byes        int
	outIn       int
	outByLot    bool
}

// Outcome is how a slot's game ended.
type Outcome struct {
	Slot
	Winner rules.Mark
	Reason protocol.Reason
	Detail string

	Moves        []rules.Cell // from X's first, with the opening
	OpeningMoves int
	TimesMs      []int // of the moves after the opening; none in a game of an earlier release

	// Walkover is a forfeit by an entrant that was absent or withdrawn, which says nothing of its strength.
	Walkover bool
}

// NewTable returns an empty table, for settings that have been completed.
func NewTable(settings Settings) *Table {
	t := &Table{Settings: settings, format: formats[settings.Format], round: 1, halves: map[int]int{}, spacing: 2}
	for range settings.Entrants {
		t.entrants = append(t.entrants, entrant{against: make([]Score, len(settings.Entrants)), pairs: make(rating.Sample, 5)})
	}
	return t
}

// Counted returns the number of results in the table.
func (t *Table) Counted() int { return t.games }

// Round returns the round being played, from 1.
func (t *Table) Round() int { return t.round }

// Count takes the games of a stage in any order.
func (t *Table) Count(o Outcome) {
	halves := 1 // X's
	switch o.Winner {
	case rules.X:
		halves = 2
		t.entrants[o.O].noteLoss(o)
	case rules.O:
		halves = 0
		t.entrants[o.X].noteLoss(o)
	}
	t.entrants[o.X].add(o.O, halves, +1)
	t.entrants[o.O].add(o.X, 2-halves, -1)
	if t.inPairs() {
		t.countHalfOfPair(o.Slot, halves)
	}
	t.games++
	if t.games%t.spacing == 0 {
		t.extendHistory()
	}
}

func (t *Table) countHalfOfPair(s Slot, halves int) {
	first := s.Number
	if s.Swapped {
		first--
	}
	theirs, complete := t.halves[first]
	if !complete {
		t.halves[first] = halves
		return
	}
	delete(t.halves, first)
	halves += 2 - theirs
	t.entrants[s.X].pairs[halves]++
	t.entrants[s.O].pairs[4-halves]++
}

func (t *Table) extendHistory() {
	t.history = append(t.history, t.moment())
	if len(t.history) == maxHistory {
		t.spacing *= 2
		t.history = slices.DeleteFunc(t.history, func(m Moment) bool { return m.Games%t.spacing != 0 })
	}
}

func (e *entrant) add(opponent, halves, side int) {
	for _, score := range []*Score{&e.Score, &e.against[opponent]} {
		*[]*int{&score.Losses, &score.Draws, &score.Wins}[halves]++
	}
	e.extraX += side
}

func (e *entrant) noteLoss(o Outcome) {
	switch o.Reason {
	case protocol.ReasonForfeit:
		e.forfeits, e.lastForfeit = e.forfeits+1, cmp.Or(o.Detail, "gave up")
	case protocol.ReasonTime:
		e.forfeits, e.lastForfeit = e.forfeits+1, "did not move in time"
	}
}

// sample returns pairs where it can: an opening that favours X adds no noise to them.
func (t *Table) sample(i int) rating.Sample {
	e := t.entrants[i]
	if t.inPairs() {
		return e.pairs
	}
	return rating.Sample{e.Losses, e.Draws, e.Wins}
}
