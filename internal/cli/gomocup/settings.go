package gomocup

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	// unlimited is the protocol's own value for no limit on time.
	unlimited = math.MaxInt32 * time.Millisecond

	// defaultThink is for a manager that limits neither time nor nodes.
	defaultThink = time.Second

	// movesAhead is the most moves that the time left is spread over.
	movesAhead = 20

	// replyTime is kept back for a move to reach the manager, since an engine
	// that overruns loses.
	replyTime = 100 * time.Millisecond
)

// settings is what the manager has said by INFO.
type settings struct {
	turn, match  time.Duration
	left         time.Duration    // counted down here too, for a manager that does not send it
	leftIsFresh  bool             // the manager sent left, and no move has been made since
	nodes, depth int              // zero for no limit
	threads      int              // zero for one
	exact        bool             // a line of more than five does not win
	invalid      map[string]error // by key, until the key is set again
}

func newSettings() settings {
	return settings{turn: unlimited, match: unlimited, left: unlimited, invalid: map[string]error{}}
}

// set takes the rest of an INFO line, and ignores keys that it does not know.
func (s *settings) set(info line) {
	number, err := strconv.ParseInt(info.rest, 10, 64)
	count := int(min(max(number, 0), math.MaxInt32))
	duration := time.Duration(count) * time.Millisecond
	if err != nil {
		err = fmt.Errorf("INFO %s must be a whole number, not %.40q", info.word, info.rest)
	}
	switch info.word {
	case "TIMEOUT_TURN":
		s.turn = duration
	case "TIMEOUT_MATCH":
		s.match = cmp.Or(duration, unlimited)
		s.resetClock()
	case "TIME_LEFT":
		s.left, s.leftIsFresh = duration, true
	case "MAX_NODE":
		s.nodes = count
	case "MAX_DEPTH":
		s.depth = count
	case "THREAD_NUM":
		s.threads = count
	case "RULE":
		s.exact, err = number == exactBit, cmp.Or(err, checkRule(number))
	default:
		return
	}
	delete(s.invalid, info.word)
	if err != nil {
		s.invalid[info.word] = err
	}
}

// check returns an invalid value's error. INFO has no answer, so the next move reports it.
func (s *settings) check() error {
	if len(s.invalid) == 0 {
		return nil
	}
	return s.invalid[slices.Min(slices.Collect(maps.Keys(s.invalid)))]
}

// think returns the time for the next move of game. It is never zero.
func (s *settings) think(game rules.Game) time.Duration {
	limit := s.turn
	if s.left != unlimited {
		moves := min(len(game.LegalMoves())/2+1, movesAhead)
		limit = min(limit, s.left/time.Duration(moves))
	}
	if limit == unlimited && s.nodes == 0 {
		return defaultThink
	}
	return max(limit-min(replyTime, limit/3), time.Millisecond)
}

func (s *settings) charge(spent time.Duration) {
	s.leftIsFresh = false
	if s.left != unlimited {
		s.left -= spent
	}
}

// resetClock resets the time left, unless the manager has just set it.
func (s *settings) resetClock() {
	if !s.leftIsFresh {
		s.left = s.match
	}
}
