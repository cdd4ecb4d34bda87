package gomocup

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// restartTimeout is short, since some engines ignore unknown commands, and
	// a timeout costs only a new process.
	restartTimeout = time.Second

	// moveGrace is how long after its deadline a move without a budget is still accepted.
	moveGrace = 2 * time.Second
)

var errRefused = errors.New("answered")

// instance is one engine process and the game that it holds. It only ever plays one
// variant, and one goroutine uses it at a time.
type instance struct {
	*process
	variant rules.Variant
	moves   []rules.Cell // on the engine's board
	nodes   int          // the last max_node that it was sent
	inGame  bool         // as far as is known: the manager is not told when the opponent's move ends it
}

func (e *instance) holds(position bots.Position) bool {
	return len(position.Moves) == len(e.moves)+1 && slices.Equal(e.moves, position.Moves[:len(e.moves)])
}

func (e *instance) restart(ctx context.Context) error {
	e.moves, e.inGame = nil, false
	return e.expectOK(ctx, "RESTART", restartTimeout)
}

func (e *instance) expectOK(ctx context.Context, command string, limit time.Duration) error {
	return e.ask(ctx, []string{command}, limit, func(answer line) (bool, error) {
		if answer.word == "ERROR" || answer.word == "UNKNOWN" {
			return true, refusal(answer)
		}
		return answer.word == "OK", nil
	})
}

func refusal(answer line) error {
	return fmt.Errorf("%w %.140q", errRefused, answer)
}

// move asks an engine that holds the game, or whose board is empty.
func (e *instance) move(ctx context.Context, position bots.Position, allowed allowance) (cell rules.Cell, err error) {
	var skipped string
	err = e.ask(ctx, e.request(position, allowed), allowed.limit, func(answer line) (bool, error) {
		switch played, notACell := parseCell(answer.String()); {
		case notACell == nil:
			cell = played
			return true, nil
		case answer.word == "SUGGEST":
			e.send("PLAY " + answer.rest)
		// Rapfi says "ERROR Unknown command" for UNKNOWN, which may be about an INFO.
		case answer.word == "ERROR" && !strings.HasPrefix(answer.rest, "Unknown command"):
			return true, refusal(answer)
		case answer.word != "MESSAGE" && answer.word != "DEBUG":
			skipped = fmt.Sprintf(", and %.60q is not x,y", answer)
		}
		return false, nil
	})
	switch {
	case errors.Is(err, errSilent):
		return cell, errors.New(allowed.missed + skipped)
	case errors.Is(err, errExited):
		return cell, fmt.Errorf("exited in mid-turn (%v)", e.state)
	case err != nil:
		return cell, err
	case !e.variant.Contains(cell):
		return cell, fmt.Errorf("played outside the board, at %s", formatCell(cell))
	case position.Game.At(cell) != rules.Empty:
		return cell, fmt.Errorf("played an occupied cell, %s", formatCell(cell))
	}
	after, err := position.Game.Play(cell)
	e.moves, e.inGame = append(slices.Clone(position.Moves), cell), after.Status() == rules.Play
	return cell, err
}

// request returns the lines that ask for a move. INFO goes only before a move, where
// an engine's complaint about it cannot be taken for the answer to something else.
func (e *instance) request(position bots.Position, allowed allowance) (lines []string) {
	if len(e.moves) == 0 {
		lines = []string{fmt.Sprint("INFO rule ", ruleNumber(e.variant)), fmt.Sprint("INFO timeout_match ", allowed.match.Milliseconds())}
	}
	if allowed.nodes != e.nodes {
		lines, e.nodes = append(lines, fmt.Sprint("INFO max_node ", allowed.nodes)), allowed.nodes
	}
	lines = append(lines,
		fmt.Sprint("INFO timeout_turn ", allowed.turn.Milliseconds()),
		fmt.Sprint("INFO time_left ", allowed.left.Milliseconds()))
	switch {
	case len(position.Moves) == 0:
		return append(lines, "BEGIN")
	case e.holds(position):
		return append(lines, "TURN "+formatCell(position.Moves[len(e.moves)]))
	}
	lines = append(lines, "BOARD")
	for i, cell := range position.Moves { // in order, since some engines ignore the owner
		owner := opponent
		if i%2 == len(position.Moves)%2 {
			owner = own
		}
		lines = append(lines, fmt.Sprintf("%s,%d", formatCell(cell), owner))
	}
	return append(lines, "DONE")
}
