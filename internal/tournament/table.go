package tournament

import (
	"cmp"
	"slices"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxHistory is enough for a chart. When it is reached, every other moment goes.
const maxHistory = 64

// table counts a tournament's results, in memory that does not grow with them.
type table struct {
	Settings
	entrants   []entrant
	games      int
	extraGames int // scheduled as tie-breaks
	round      int

	halves  map[int]int // X's half points in the one game of a pair that is in, by its first slot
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

// outcome is how a slot's game ended.
type outcome struct {
	slot
	winner rules.Mark
	reason protocol.Reason
	detail string
}

func newTable(settings Settings) *table {
	t := &table{Settings: settings, round: 1, halves: map[int]int{}, spacing: 2}
	for range settings.Entrants {
		t.entrants = append(t.entrants, entrant{against: make([]Score, len(settings.Entrants)), pairs: make(rating.Sample, 5)})
	}
	return t
}

// count takes the games of a stage in any order.
func (t *table) count(o outcome) {
	halves := 1 // X's
	switch o.winner {
	case rules.X:
		halves = 2
		t.entrants[o.o].noteLoss(o)
	case rules.O:
		halves = 0
		t.entrants[o.x].noteLoss(o)
	}
	t.entrants[o.x].add(o.o, halves, +1)
	t.entrants[o.o].add(o.x, 2-halves, -1)
	if t.inPairs() {
		t.countHalfOfPair(o.slot, halves)
	}
	if t.games++; t.games%t.spacing == 0 {
		t.remember()
	}
}

func (t *table) countHalfOfPair(s slot, halves int) {
	first := s.number
	if s.returns {
		first--
	}
	theirs, complete := t.halves[first]
	if !complete {
		t.halves[first] = halves
		return
	}
	delete(t.halves, first)
	halves += 2 - theirs
	t.entrants[s.x].pairs[halves]++
	t.entrants[s.o].pairs[4-halves]++
}

func (t *table) remember() {
	if t.history = append(t.history, t.moment()); len(t.history) == maxHistory {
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

func (e *entrant) noteLoss(o outcome) {
	switch o.reason {
	case protocol.ReasonForfeit:
		e.forfeits, e.lastForfeit = e.forfeits+1, cmp.Or(o.detail, "gave up")
	case protocol.ReasonTime:
		e.forfeits, e.lastForfeit = e.forfeits+1, "did not move in time"
	}
}

// sample returns pairs where it can: an opening that favours X adds no noise to them.
func (t *table) sample(i int) rating.Sample {
	e := t.entrants[i]
	if t.inPairs() {
		return e.pairs
	}
	return rating.Sample{e.Losses, e.Draws, e.Wins}
}
