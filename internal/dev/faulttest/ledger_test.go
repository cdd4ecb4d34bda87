package faulttest

import (
	"fmt"
	"maps"
	"reflect"
	"slices"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// breach is a way in which a promise can be broken.
type breach string

const (
	lost       breach = "an event that was seen is lost"
	doubled    breach = "a move was played twice"
	disordered breach = "a connection got events out of order"
	illegal    breach = "a game does not replay"
	miscounted breach = "a tournament's results are not those of its games"
	unexpected breach = "a client got what it never should"
)

type findings map[breach][]string

func (f findings) fail(t *testing.T) {
	for kind, found := range f {
		t.Errorf("%s, %d times:\n%s", kind, len(found), examples(found))
	}
}

// activity is something that a run must have had, to prove anything.
type activity string

const (
	moves          activity = "moves"
	botMoves       activity = "moves of house bots"
	clockedMoves   activity = "moves on a clock"
	freestyleMoves activity = "moves of freestyle"
	exactMoves     activity = "moves of exactly five"
	entrantMoves   activity = "moves in tournaments"
	tournaments    activity = "tournaments"
	swaps          activity = "swaps"
	takebacks      activity = "takebacks"
	resignations   activity = "resignations"
	rematches      activity = "rematches"
	resends        activity = "resends"
	drops          activity = "drops"
	stalls         activity = "stalls"
)

var activities = []activity{
	moves, botMoves, clockedMoves, freestyleMoves, exactMoves, entrantMoves, tournaments,
	swaps, takebacks, resignations, rematches, resends, drops, stalls,
}

// ledger is all that any client has seen and chosen.
type ledger struct {
	mu    sync.Mutex
	games map[string]*history
	tally map[activity]int
	found findings
}

type history struct {
	pictures  map[int]picture // by seq
	chosen    map[placed]int  // how often, not counting resends
	takebacks bool
}

func (h *history) last() picture {
	return h.pictures[slices.Max(slices.Collect(maps.Keys(h.pictures)))]
}

type placed struct {
	cell rules.Cell
	side rules.Mark
}

func newLedger() *ledger {
	return &ledger{games: map[string]*history{}, tally: map[activity]int{}, found: findings{}}
}

func (l *ledger) report(kind breach, format string, args ...any) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.found[kind] = append(l.found[kind], fmt.Sprintf(format, args...))
}

func (l *ledger) spoiled() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return len(l.found) > 0
}

func (l *ledger) note(kind activity) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.tally[kind]++
}

func (l *ledger) count(kind activity) int {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.tally[kind]
}

func (l *ledger) chose(game string, move placed) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.games[game].chosen[move]++
}

func (l *ledger) saw(game string, p picture, takebacks bool) {
	if first := l.record(game, p, takebacks); !reflect.DeepEqual(first, p) {
		l.report(lost, "game %s was\n\t%+v, and then\n\t%+v", game, first, p)
	}
}

// record returns the first picture that anyone had of this seq.
func (l *ledger) record(game string, p picture, takebacks bool) picture {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.games[game] == nil {
		l.games[game] = &history{pictures: map[int]picture{}, chosen: map[placed]int{}, takebacks: takebacks}
	}
	pictures := l.games[game].pictures
	if first, known := pictures[p.Seq]; known {
		return first
	}
	pictures[p.Seq] = p
	if before, known := pictures[p.Seq-1]; known {
		l.tallyChange(before, p)
	}
	return p
}

func (l *ledger) tallyChange(before, after picture) {
	moved := len(after.Moves) > len(before.Moves)
	for kind, happened := range map[activity]bool{
		moves:          moved,
		botMoves:       moved && before.Players.Of(before.Turn).Bot,
		clockedMoves:   moved && after.WaitsMs > 0,
		freestyleMoves: moved && after.Variant.Rule == rules.Freestyle,
		exactMoves:     moved && after.Variant.Rule == rules.Exact,
		entrantMoves:   moved && after.Tournament != "",
		swaps:          after.Swapped && !before.Swapped,
		takebacks:      len(after.Moves) < len(before.Moves),
		resignations:   after.Reason == protocol.ReasonResign && before.Reason == "",
		rematches:      after.Rematch != before.Rematch,
	} {
		if happened {
			l.tally[kind]++
		}
	}
}

// audit checks a game against the store, once the clients have stopped. The
// store keeps no move that was taken back, so what it must hold is the end of
// one unbroken history through all that was seen.
func (l *ledger) audit(game string, seen *history, stored *protocol.State) {
	if last := seen.last().Seq; stored == nil || stored.Seq < last {
		l.report(lost, "game %s was seen at seq %d, and is stored as %+v", game, last, stored)
		return
	}
	l.saw(game, pictureOf(stored), seen.takebacks)
	if !replays(stored) {
		l.report(illegal, "%+v", stored)
	}

	var before picture
	for _, seq := range slices.Sorted(maps.Keys(seen.pictures)) {
		p := seen.pictures[seq]
		if !before.leadsTo(p, seen.takebacks) {
			l.report(lost, "game %s cannot have gone from\n\t%+v to\n\t%+v", game, before, p)
		}
		for i := before.movesKept(p); i < len(p.Moves); i++ {
			if p.moverOf(i).Bot { // after a swap, a person may choose the same move for that side
				continue
			}
			move := placed{p.Moves[i], sides[i%2]}
			if seen.chosen[move]--; seen.chosen[move] < 0 {
				l.report(doubled, "by seq %d, game %s had %+v more often than it was chosen", seq, game, move)
			}
		}
		before = p
	}
}

// replays reports whether a game's moves are legal, and give its board and result.
func replays(s *protocol.State) bool {
	board, err := pictureOf(s).replay()
	if err != nil || !reflect.DeepEqual(board.Rows(), s.Board) {
		return false
	}
	switch board.Status() {
	case rules.Win:
		return s.Status == protocol.Win && s.Reason == protocol.ReasonLine && s.Winner == board.Winner()
	case rules.Tie:
		return s.Status == protocol.Tie && s.Reason == protocol.ReasonFull
	default:
		return s.Reason != protocol.ReasonLine && s.Reason != protocol.ReasonFull
	}
}
