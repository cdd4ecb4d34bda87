package gomocup

import (
	"context"
	"errors"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

var errClosed = errors.New("the engine has been closed")

// Program is an engine to run. It has all the rights of this process.
type Program struct {
	Name    string   // of its logs
	Command []string // run without a shell
	Dir     string   // where it runs, if not here; a relative Command starts from there
	LogDir  string   // where to keep NAME.log and NAME.stderr.log, if anywhere
}

// Manager is a [bots.Strategy] that asks a program for its moves. It keeps as
// many processes as have had to think at once. Its errors are short reasons that
// follow the engine's name, such as "never moved within 3s".
type Manager struct {
	program Program
	logs    logs

	mu          sync.Mutex
	closed      bool
	launched    int
	running     map[*process]bool
	idle        []*instance             // longest idle first
	startErrors map[rules.Variant]error // for each variant whose last Check got no answer to START
}

// NewManager starts nothing. A manager that has been used must be closed.
func NewManager(program Program) *Manager {
	return &Manager{program: program, running: map[*process]bool{}, startErrors: map[rules.Variant]error{}}
}

// Check returns an error if the program cannot be started, exits, or refuses the
// variant. One that merely never answers START passes, and then every Move on
// that variant fails at once, until the next Check.
func (m *Manager) Check(ctx context.Context, variant rules.Variant) error {
	empty, err := rules.New(variant)
	if err != nil {
		return err
	}
	e := m.take(bots.Position{Game: empty})
	if e == nil {
		e, err = m.launch(variant)
		if err != nil {
			return err
		}
		err = e.handshake(ctx)
	}
	m.release(e, err)

	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.startErrors, variant)
	if _, timedOut := errors.AsType[startTimeoutError](err); timedOut {
		m.startErrors[variant] = err
		return nil
	}
	return e.withStderr(err)
}

// Move gives the engine until ctx's deadline, or a second if there is none, and
// waits two seconds longer. Once that deadline has passed, only Close can end
// the wait early.
func (m *Manager) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	think := defaultThink
	if deadline, ok := ctx.Deadline(); ok {
		think = time.Until(deadline)
	}
	ctx, stop := withoutDeadline(ctx)
	defer stop()

	began := time.Now()
	e, err := m.instanceFor(ctx, position)
	if err != nil {
		return rules.Cell{}, err
	}
	// A clock may be running, but a slow start should not cost all of a move's time.
	cell, err := e.move(ctx, position, max(think-time.Since(began), think/2))
	m.release(e, err)
	return cell, err
}

// Close sends END to every process, kills what is left of them after half a
// second, and waits until they have gone. Any Move or Check, under way or later,
// fails.
func (m *Manager) Close() {
	var ending sync.WaitGroup
	m.mu.Lock()
	m.closed, m.idle = true, nil
	for p := range m.running {
		ending.Go(func() { p.end(exitGrace) })
	}
	m.mu.Unlock()
	ending.Wait()
	m.logs.close()
}

// instanceFor returns a process that holds this game, or else an empty board.
func (m *Manager) instanceFor(ctx context.Context, position bots.Position) (*instance, error) {
	variant := position.Game.Variant()
	m.mu.Lock()
	err := m.startErrors[variant]
	m.mu.Unlock()
	if err != nil {
		return nil, err
	}
	e := m.take(position)
	if e != nil {
		if len(e.moves) == 0 || e.holds(position) {
			return e, nil
		}
		if err := e.restart(ctx); err == nil {
			return e, nil
		}
		m.stop(e, exitGrace)
	}
	e, err = m.launch(variant)
	if err != nil {
		return nil, err
	}
	if err := e.handshake(ctx); err != nil {
		m.release(e, err)
		return nil, err
	}
	return e, nil
}

// take returns the idle process that best suits a position. If there are some
// only for other variants, it ends one of them to make room, and returns nil.
func (m *Manager) take(position bots.Position) *instance {
	fits := func(e *instance) bool { return e.variant == position.Game.Variant() }
	e := m.takeFirst(
		func(e *instance) bool { return fits(e) && e.holds(position) },
		func(e *instance) bool { return fits(e) && !e.inGame },
		fits,
		func(*instance) bool { return true },
	)
	if e != nil && !fits(e) {
		m.stop(e, exitGrace)
		return nil
	}
	return e
}

func (m *Manager) takeFirst(preferences ...func(*instance) bool) *instance {
	m.mu.Lock()
	defer m.mu.Unlock()
	for _, suits := range preferences {
		if i := slices.IndexFunc(m.idle, suits); i >= 0 {
			e := m.idle[i]
			m.idle = slices.Delete(m.idle, i, i+1)
			return e
		}
	}
	return nil
}

func (m *Manager) launch(variant rules.Variant) (*instance, error) {
	m.mu.Lock()
	defer m.mu.Unlock()
	if m.closed {
		return nil, errClosed
	}
	if err := m.logs.open(m.program); err != nil {
		return nil, err
	}
	m.launched++
	p, err := startProcess(m.program, m.launched, &m.logs)
	if err != nil {
		return nil, err
	}
	m.running[p] = true
	return &instance{process: p, variant: variant}, nil
}

// release keeps a process for another move, unless it has failed: then its
// next output might answer the wrong command.
func (m *Manager) release(e *instance, failure error) {
	if failure != nil {
		e.logLine("!", failure.Error())
		m.stop(e, 0)
		return
	}
	m.mu.Lock()
	defer m.mu.Unlock()
	if !m.closed {
		m.idle = append(m.idle, e)
	}
}

func (m *Manager) stop(e *instance, grace time.Duration) {
	e.end(grace)
	m.mu.Lock()
	defer m.mu.Unlock()
	delete(m.running, e.process)
}

// withoutDeadline returns a context that ends if ctx is cancelled, but not if it
// runs out of time.
func withoutDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	lasting, cancel := context.WithCancel(context.WithoutCancel(ctx))
	stop := context.AfterFunc(ctx, func() {
		if errors.Is(ctx.Err(), context.Canceled) {
			cancel()
		}
	})
	return lasting, func() { stop(); cancel() }
}
