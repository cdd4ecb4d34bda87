package gomocup

import (
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// errEnded stands for END, or the end of input.
var errEnded = errors.New("the manager has finished")

// Engine plays a bot for a manager.
type Engine struct {
	Name, Version string // for ABOUT

	// Bot returns the strategy for one move, given that move's budget.
	Bot func(bots.Options) (bots.Strategy, error)
}

// Run answers commands until END or the end of input. It writes nothing unasked,
// and each answer in one Write. A Read that is blocked when it returns is left
// to finish by itself, since a manager need not close the input.
func (e Engine) Run(ctx context.Context, input io.Reader, output io.Writer) error {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	lines := make(chan line)
	go readLines(ctx, input, lines)

	s := &session{Engine: e, lines: lines, board: rules.Variant{LineLength: rules.GomokuLine}, settings: newSettings()}
	for {
		answer, err := s.answerNext(ctx)
		switch {
		case errors.Is(err, errEnded):
			return ctx.Err()
		case err != nil:
			answer = "ERROR " + err.Error()
		case answer == "":
			continue
		}
		if _, err := fmt.Fprintln(output, answer); err != nil {
			return err
		}
	}
}

// session is the state of Run.
type session struct {
	Engine
	lines  <-chan line
	queued []line // came during thinking, and are next

	board    rules.Variant // has no size before START, and never a rule: see withRule
	stones   stones
	settings settings
}

func (s *session) nextLine(ctx context.Context) (next line, err error) {
	if len(s.queued) > 0 {
		next, s.queued = s.queued[0], s.queued[1:]
	} else {
		select {
		case next = <-s.lines:
		case <-ctx.Done():
		}
	}
	if next.word == "" || next.word == "END" {
		return next, errEnded
	}
	return next, nil
}

// answerNext carries out one command. Its answer is empty if it has none.
func (s *session) answerNext(ctx context.Context) (answer string, err error) {
	command, err := s.nextLine(ctx)
	if err != nil {
		return "", err
	}
	switch command.word {
	case "ABOUT":
		return fmt.Sprintf("name=%q, version=%q", s.Name, s.Version), nil
	case "INFO":
		s.settings.set(parseLine(command.rest))
		return "", nil
	case "LINELENGTH":
		return "OK", s.setLineLength(command.rest)
	case "START":
		return "OK", s.start(ctx, command.rest, "size")
	case "RECTSTART":
		return "OK", s.start(ctx, command.rest, "width,height")
	case "RESTART":
		return "OK", s.restart()
	case "BEGIN":
		return s.move(ctx, s.stones)
	case "TURN":
		return s.turn(ctx, command.rest)
	case "BOARD":
		return s.moveOnBoard(ctx)
	case "YXBOARD":
		return "", s.setBoard(ctx)
	case "PLAY":
		return s.play(command.rest)
	case "TAKEBACK":
		return "OK", s.takeBack(command.rest)
	case "YXSTOP": // the move was already sent
		return "", nil
	case "SWAP2BOARD":
		return "UNKNOWN the Swap2 opening is not played", s.untilDone(ctx, func(line) error { return nil })
	default:
		return fmt.Sprintf("UNKNOWN there is no command %.40q", command.word), nil
	}
}
