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
	// greetingLimit is the time for each answer before the first move.
	greetingLimit = 5 * time.Second

	// restartLimit is short, since some engines ignore what they do not know, and
	// to miss it costs only a new process.
	restartLimit = time.Second

	// overrun is how late a move may be.
	overrun = 2 * time.Second
)

// muteError is a running engine's failure to answer START.
type muteError struct{ error }

// seat is a manager's side of the dialogue with one process, which only ever
// plays one variant. One goroutine uses it at a time.
type seat struct {
	*process
	variant rules.Variant
	moves   []rules.Cell // on the engine's board
	inGame  bool         // as far as is known: nobody says when the opponent ends it
}

func (s *seat) holds(position bots.Position) bool {
	return len(position.Moves) == len(s.moves)+1 && slices.Equal(s.moves, position.Moves[:len(s.moves)])
}

func (s *seat) greet(ctx context.Context) error {
	if s.variant.LineLength != gomokuLine {
		command := fmt.Sprint("LINELENGTH ", s.variant.LineLength)
		if err := s.expectOK(ctx, command, greetingLimit); err != nil {
			return s.explainGreeting(command, err)
		}
	}
	command := fmt.Sprint("START ", s.variant.Width)
	if s.variant.Width != s.variant.Height {
		command = fmt.Sprintf("RECTSTART %d,%d", s.variant.Width, s.variant.Height)
	}
	switch err := s.expectOK(ctx, command, greetingLimit); {
	case errors.Is(err, errSilent):
		return muteError{fmt.Errorf("never greeted: no OK to %s within %v", command, greetingLimit)}
	case errors.Is(err, errFlooded):
		return muteError{err}
	case err != nil:
		return s.explainGreeting(command, err)
	}
	return nil
}

func (s *seat) explainGreeting(command string, err error) error {
	switch {
	case errors.Is(err, errExited):
		return fmt.Errorf("exited before it answered %s (%v)", command, s.state)
	case errors.Is(err, errSilent):
		return fmt.Errorf("cannot play %v: no OK to %s within %v", s.variant, command, greetingLimit)
	case errors.Is(err, context.Canceled), errors.Is(err, context.DeadlineExceeded), errors.Is(err, errClosed):
		return err
	}
	return fmt.Errorf("cannot play %v: at %s it %w", s.variant, command, err)
}

func (s *seat) restart(ctx context.Context) error {
	s.moves, s.inGame = nil, false
	return s.expectOK(ctx, "RESTART", restartLimit)
}

func (s *seat) expectOK(ctx context.Context, command string, limit time.Duration) error {
	return s.ask(ctx, []string{command}, limit, func(answer line) (bool, error) {
		if answer.word == "ERROR" || answer.word == "UNKNOWN" {
			return true, refusal(answer)
		}
		return answer.word == "OK", nil
	})
}

func refusal(answer line) error {
	return fmt.Errorf("answered %.80q", answer)
}

// move asks an engine that holds the game, or whose board is empty.
func (s *seat) move(ctx context.Context, position bots.Position, think time.Duration) (cell rules.Cell, err error) {
	think = max(think.Round(time.Millisecond), time.Millisecond) // some take 0 for no limit
	var skipped string
	err = s.ask(ctx, s.request(position, think), think+overrun, func(answer line) (bool, error) {
		switch played, notACell := parseCell(answer.String()); {
		case notACell == nil:
			cell = played
			return true, nil
		case answer.word == "SUGGEST":
			s.send("PLAY " + answer.rest)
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
		return cell, fmt.Errorf("never moved within %v%s", think+overrun, skipped)
	case errors.Is(err, errExited):
		return cell, fmt.Errorf("exited in mid-turn (%v)", s.state)
	case err != nil:
		return cell, err
	case !s.variant.Contains(cell):
		return cell, fmt.Errorf("played outside the board, at %s", formatCell(cell))
	case position.Game.At(cell) != rules.Empty:
		return cell, fmt.Errorf("played an occupied cell, %s", formatCell(cell))
	}
	after, err := position.Game.Play(cell)
	s.moves, s.inGame = append(slices.Clone(position.Moves), cell), after.Status() == rules.Play
	return cell, err
}

// request returns the lines that ask for a move. INFO goes only here, where an
// engine's complaint about it cannot be taken for the answer to something else.
func (s *seat) request(position bots.Position, think time.Duration) (lines []string) {
	if len(s.moves) == 0 {
		lines = []string{"INFO rule 0", "INFO timeout_match 0"}
	}
	lines = append(lines,
		fmt.Sprint("INFO timeout_turn ", think.Milliseconds()),
		fmt.Sprint("INFO time_left ", unlimited.Milliseconds()))
	switch {
	case len(position.Moves) == 0:
		return append(lines, "BEGIN")
	case s.holds(position):
		return append(lines, "TURN "+formatCell(position.Moves[len(s.moves)]))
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
