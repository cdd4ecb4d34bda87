package gomocup

import (
	"cmp"
	"context"
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/rules"
)

func (s *session) setLineLength(text string) error {
	numbers, err := parseNumbers(text, "length")
	if err != nil {
		return err
	}
	if numbers[0] < rules.MinSize || numbers[0] > rules.MaxSize {
		return fmt.Errorf("the line length must be %d to %d, not %d", rules.MinSize, rules.MaxSize, numbers[0])
	}
	s.board.LineLength = numbers[0]
	return nil
}

// start leaves no board if it fails, so that a manager which does not wait for
// OK is not sent moves for the last one.
func (s *session) start(ctx context.Context, text, form string) error {
	s.board = rules.Variant{LineLength: s.board.LineLength}
	sides, err := parseNumbers(text, form)
	if err != nil {
		return err
	}
	board := rules.Variant{Width: sides[0], Height: sides[len(sides)-1], LineLength: s.board.LineLength}
	if err := withRule(board, false).Validate(); err != nil { // INFO rule may be yet to come
		return err
	}
	s.board = board
	if empty, err := rules.New(withRule(board, s.settings.exact)); err == nil {
		s.warmUp(ctx, empty)
	}
	return s.restart()
}

func (s *session) restart() error {
	s.stones = nil
	s.settings.resetClock()
	return s.checkStarted()
}

func (s *session) checkStarted() error {
	if s.board.Width == 0 {
		return errors.New("there is no board: send START first")
	}
	return nil
}

func (s *session) turn(ctx context.Context, text string) (string, error) {
	after, err := s.withStone(text, opponent)
	if err != nil {
		return "", err
	}
	return s.move(ctx, after)
}

// play makes the move that the manager chose for the engine.
func (s *session) play(text string) (string, error) {
	after, err := s.withStone(text, own)
	if err != nil {
		return "", err
	}
	s.stones = after
	return formatCell(after[len(after)-1].Cell), nil
}

func (s *session) withStone(text string, owner int) (stones, error) {
	cell, err := parseCell(text)
	if err := cmp.Or(s.checkStarted(), err); err != nil {
		return nil, err
	}
	return s.stones.with(stone{cell, owner}, s.board)
}

func (s *session) takeBack(text string) error {
	cell, err := parseCell(text)
	if err := cmp.Or(s.checkStarted(), err); err != nil {
		return err
	}
	before, err := s.stones.without(cell)
	if err == nil {
		s.stones = before
	}
	return err
}

func (s *session) moveOnBoard(ctx context.Context) (string, error) {
	given, err := s.readStones(ctx)
	if err != nil {
		return "", err
	}
	return s.move(ctx, given)
}

func (s *session) setBoard(ctx context.Context) error {
	given, err := s.readStones(ctx)
	if err == nil {
		s.stones = given
	}
	return err
}

func (s *session) readStones(ctx context.Context) (given stones, err error) {
	err = s.untilDone(ctx, func(next line) error {
		added, err := parseStone(next.String())
		err = cmp.Or(s.checkStarted(), err)
		if err == nil {
			given, err = given.with(added, s.board)
		}
		return err
	})
	return given, err
}

// untilDone passes each line of a multi-line command to take. It reads them all even after
// a mistake, so that the command gets one answer.
func (s *session) untilDone(ctx context.Context, take func(line) error) (firstErr error) {
	for {
		next, err := s.nextLine(ctx)
		switch {
		case err != nil:
			return err
		case next.word == "DONE":
			return firstErr
		case firstErr == nil:
			firstErr = take(next)
		}
	}
}
