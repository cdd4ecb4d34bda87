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

// unrated stands for the half points of a walkover.
const unrated = -1

// Table counts a tournament's results. Of each game it keeps only a hash.
type Table struct {
	Settings
	format           format
	entrants         []entrant
	games            int
	extraGames       int // scheduled as tie-breaks, less those that paused entrants missed
	round            int
	listed, recalled []Match

	// The games that are rated, which is all but walkovers. An open tournament rates none.
	pairings  []rating.Pairing
	repeats   []repeats     // beside pairings
	pairingAt map[match]int // indexes of both, by the entrants in order
	halves    map[int]int   // for each pair with one result, the first entrant's half points in it, by the pair's first slot
	seen      gameSet
	repeated  int
	ratings   ratings

	history []Moment
	spacing int // games between moments
}

type entrant struct {
	Score
	against     map[int]Score
	match       int // its latest in Table.listed, from 1
	arena       arenaRecord
	extraX      int // games as X, less those as O
	forfeits    int
	lastForfeit string
	byes        int
	outIn       int
	outByLot    bool

	timedMoves, totalMs, longestMs int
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
	t := &Table{Settings: settings, format: formats[settings.Format], round: 1, halves: map[int]int{}}
	t.spacing = max(2, len(settings.Entrants)/4*2) // each moment costs a fit
	t.pairingAt, t.seen = map[match]int{}, newGameSet()
	t.addEntrants()
	return t
}

func (t *Table) addEntrants() {
	for range t.Entrants[len(t.entrants):] {
		t.entrants = append(t.entrants, entrant{against: map[int]Score{}, arena: arenaRecord{freeSince: t.games}})
	}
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
	t.games++
	t.add(o.X, o.O, halves, +1)
	t.add(o.O, o.X, 2-halves, -1)
	if listed := t.matchOf(o.X); listed != nil {
		listed.add(o.X, halves)
	}
	if t.Open {
		return
	}
	t.entrants[o.X].addTimes(protocol.TimesOf(rules.X, o.OpeningMoves, o.TimesMs))
	t.entrants[o.O].addTimes(protocol.TimesOf(rules.O, o.OpeningMoves, o.TimesMs))
	t.countForRating(o, halves)
	if t.games%t.spacing == 0 {
		t.extendHistory()
	}
}

// countForRating counts a game as a single until the other of its pair has been rated too.
func (t *Table) countForRating(o Outcome, halves int) {
	first := o.Number
	if o.Swapped {
		first--
	}
	other, complete := t.halves[first]
	delete(t.halves, first)
	if o.Walkover {
		if !complete {
			t.halves[first] = unrated
		}
		return
	}
	if o.X > o.O {
		halves = 2 - halves
	}
	i := t.pairingOf(min(o.X, o.O), max(o.X, o.O))
	p := &t.pairings[i]
	if complete && other != unrated {
		p.Singles[other]--
		p.Pairs[other+halves]++
	} else {
		p.Singles[halves]++
	}
	if !complete {
		t.halves[first] = halves
	}

	repeated := t.seen.add(o)
	if repeated {
		t.repeated++
	}
	t.repeats[i].add(repeated)
	p.Copies = float64(t.repeats[i].copies) / float64(p.Games())
}

// pairingOf returns the index of a pairing, which it adds if need be.
func (t *Table) pairingOf(first, second int) int {
	i, found := t.pairingAt[match{first, second}]
	if !found {
		i = len(t.pairings)
		t.pairingAt[match{first, second}] = i
		t.pairings, t.repeats = append(t.pairings, rating.Pairing{First: first, Second: second}), append(t.repeats, repeats{})
	}
	return i
}

func (t *Table) extendHistory() {
	t.history = append(t.history, t.moment())
	if len(t.history) == maxHistory {
		t.spacing *= 2
		t.history = slices.DeleteFunc(t.history, func(m Moment) bool { return m.Games%t.spacing != 0 })
	}
}

func (t *Table) add(i, opponent, halves, side int) {
	e := &t.entrants[i]
	against := e.against[opponent]
	for _, score := range []*Score{&e.Score, &against} {
		*[]*int{&score.Losses, &score.Draws, &score.Wins}[halves]++
	}
	e.against[opponent], e.extraX = against, e.extraX+side
	if t.Format == Arena {
		e.arena.add(opponent, halves, side, t.games)
	}
}

func (e *entrant) noteLoss(o Outcome) {
	switch o.Reason {
	case protocol.ReasonForfeit:
		e.forfeits, e.lastForfeit = e.forfeits+1, cmp.Or(o.Detail, "gave up")
	case protocol.ReasonTime:
		e.forfeits, e.lastForfeit = e.forfeits+1, "did not move in time"
	}
}

func (e *entrant) addTimes(timesMs []int) {
	for _, spent := range timesMs {
		e.timedMoves, e.totalMs, e.longestMs = e.timedMoves+1, e.totalMs+spent, max(e.longestMs, spent)
	}
}
