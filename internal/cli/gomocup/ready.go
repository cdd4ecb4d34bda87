package gomocup

import (
	"context"
	"errors"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// Check returns an error if the program cannot be started, exits, or refuses the
// variant. One that merely passes its time to start is let through: see StartError.
func (m *Manager) Check(ctx context.Context, variant rules.Variant) error {
	empty, err := rules.New(variant)
	if err != nil {
		return err
	}
	e := m.take(bots.Position{Game: empty})
	if e == nil {
		return m.addProcess(ctx, variant)
	}
	m.release(e, nil)
	return nil
}

// StartError returns why the last process that Check or Prepare started for a variant
// never greeted, or nil. A Move that needs a new process for it fails with that at once.
func (m *Manager) StartError(variant rules.Variant) error {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.startErrors[variant]
}

// Prepare is like Check, before one more of several games at once. It starts a process
// unless there is one for each game, so that no move has to wait for one.
func (m *Manager) Prepare(ctx context.Context, variant rules.Variant, games int) error {
	fitting, all := m.count(variant)
	if fitting >= games {
		return nil
	}
	if all >= games {
		spare := m.takeFirst(func(e *instance) bool { return e.variant != variant })
		if spare != nil {
			m.stop(spare, exitGrace)
		}
	}
	return m.addProcess(ctx, variant)
}

// trialBoards are several, since an engine that is written for one board may crash on another.
var trialBoards = []rules.Variant{
	{Width: 15, Height: 15, LineLength: rules.GomokuLine, Rule: rules.Freestyle},
	{Width: 20, Height: 20, LineLength: rules.GomokuLine, Rule: rules.Freestyle},
	{Width: 10, Height: 10, LineLength: rules.GomokuLine},
	{Width: 3, Height: 3, LineLength: 3},
}

// Try returns an error unless the program starts and answers, if only to refuse a board.
func (m *Manager) Try(ctx context.Context) (err error) {
	for _, board := range trialBoards {
		err = m.Check(ctx, board)
		// A refusal of LINELENGTH does not show that it can answer START.
		if err == nil || errors.Is(err, errCannotPlay) && board.LineLength == rules.GomokuLine {
			return m.StartError(board)
		}
	}
	return err
}

func (m *Manager) count(variant rules.Variant) (fitting, all int) {
	m.mu.Lock()
	defer m.mu.Unlock()
	for e := range m.running {
		if e.variant == variant {
			fitting++
		}
	}
	return fitting, len(m.running)
}

func (m *Manager) addProcess(ctx context.Context, variant rules.Variant) error {
	e, err := m.start(ctx, variant, "")
	if err == nil {
		m.release(e, nil)
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.startErrors, variant)
	if _, timedOut := errors.AsType[startTimeoutError](err); timedOut {
		m.startErrors[variant] = err
		return nil
	}
	return err
}
