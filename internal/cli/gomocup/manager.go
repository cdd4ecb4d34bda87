package gomocup

import (
	"cmp"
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

	StartTime time.Duration     // for it to load and answer START; zero for DefaultStartTime
	MaxThink  time.Duration     // for a move; zero for whatever the game allows
	Options   map[string]string // sent to each process as INFO
	SelfTimed bool              // the server believes the times that are measured here

	// OnFailure, if set, is told why a move failed, with the cause from standard error.
	// Several calls may run at once.
	OnFailure func(error)
}

// Manager is a [bots.Strategy] that asks a program for its moves. It keeps as
// many processes as have had to think at once. Its errors are short reasons that
// follow the engine's name, such as "never moved within 3s".
type Manager struct {
	program Program
	logs    logs
	games   gameIndex

	mu          sync.Mutex
	closed      bool
	launched    int
	running     map[*instance]bool
	idle        []*instance             // longest idle first
	startErrors map[rules.Variant]error // see StartError
}

// NewManager starts nothing. A manager that has been used must be closed.
func NewManager(program Program) *Manager {
	return &Manager{
		program: program, games: gameIndex{games: map[string]indexedGame{}},
		running: map[*instance]bool{}, startErrors: map[rules.Variant]error{},
	}
}

// Move holds the engine to the position's budget. Without one, it gives it until ctx's
// deadline, or a second if there is none, and waits two seconds longer. Getting a
// process ready is not counted. Its errors are [Public].
func (m *Manager) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	think := m.program.thinkTime(ctx, position.Budget)
	wanted, stop := withoutDeadline(bots.WithoutDeadline(ctx))
	defer stop()
	cell, err := m.move(wanted, position, think)
	if err != nil && wanted.Err() == nil && !errors.Is(err, errClosed) && m.program.OnFailure != nil {
		m.program.OnFailure(err)
	}
	return cell, Public(err)
}

func (m *Manager) move(ctx context.Context, position bots.Position, think time.Duration) (rules.Cell, error) {
	began := time.Now()
	e, err := m.instanceFor(ctx, position)
	if err != nil {
		return rules.Cell{}, err
	}
	allowed := m.program.allowance(think, time.Since(began), position.Budget)
	began = restartTimer(ctx)
	cell, err := e.move(ctx, position, allowed)
	if err == nil && time.Since(began) > allowed.limit+moveGrace {
		restartTimer(ctx) // this process was suspended, which must not cost the engine its margin
	}
	m.release(e, err)
	return cell, e.explain(err)
}

// restartTimer makes now the beginning of the time that is reported for a move.
func restartTimer(ctx context.Context) time.Time {
	_, cancel := bots.StartThinking(ctx)
	cancel()
	return time.Now()
}

// Close sends END to every process, kills what is left of them after half a
// second, and waits until they have gone. Any Move or Check, under way or later,
// fails.
func (m *Manager) Close() {
	var ending sync.WaitGroup
	m.mu.Lock()
	m.closed, m.idle = true, nil
	for e := range m.running {
		ending.Go(func() { e.end(exitGrace) })
	}
	m.mu.Unlock()
	ending.Wait()
	m.logs.close()
}

// instanceFor returns a process that holds this game, or else an empty board.
func (m *Manager) instanceFor(ctx context.Context, position bots.Position) (*instance, error) {
	variant, game := position.Game.Variant(), m.games.find(position)
	e := m.take(position)
	if e != nil {
		e.game.Store(&game)
		if len(e.moves) == 0 || e.holds(position) {
			return e, nil
		}
		if err := e.restart(ctx); err == nil {
			return e, nil
		}
		m.stop(e, exitGrace)
	}
	if err := m.StartError(variant); err != nil {
		return nil, err
	}
	return m.start(ctx, variant, game)
}

// start returns a new process with an empty board.
func (m *Manager) start(ctx context.Context, variant rules.Variant, game string) (*instance, error) {
	e, err := m.launch(variant)
	if err != nil {
		return nil, err
	}
	e.game.Store(&game)
	if err := e.handshake(ctx, cmp.Or(m.program.StartTime, DefaultStartTime), m.program.Options); err != nil {
		m.release(e, err)
		return nil, e.explain(err)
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
	e := &instance{process: p, variant: variant}
	m.running[e] = true
	return e, nil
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
	delete(m.running, e)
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
