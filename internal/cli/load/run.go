// Package load plays seeded games against a server over real sockets, checks all
// that comes back, and measures how long moves take.
package load

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"sync"
	"syscall"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	maxConnecting = 64 // being connected
	errorsKept    = 10
	watchRounds   = 4 // of the watchdog, in each Config.Timeout

	// timerSlack is how late a Go timer can fire in an idle process. That much
	// lateness of our own is not charged to the server.
	timerSlack = 2 * time.Millisecond
)

var errAllFailed = errors.New("every game has failed")

type run struct {
	Config
	matches    []*match
	abort      context.CancelCauseFunc
	goroutines sync.WaitGroup

	mu     sync.Mutex
	report Report
}

// Run plays until the time or the moves are used up, or ctx ends, and reports
// what it has. A wrong or missing event stops one game and is counted in the
// report. The error is for what stops them all, such as a limit of the server.
func Run(ctx context.Context, config Config) (Report, error) {
	if err := config.Validate(); err != nil {
		return Report{}, err
	}
	playing, abort := context.WithCancelCause(ctx)
	r := &run{Config: config, abort: abort}
	measured, err := r.play(playing)
	abort(err)
	for _, m := range r.matches {
		m.close()
	}
	r.goroutines.Wait()
	if measured != nil {
		r.report.add(measured, r.matches)
	}
	err = context.Cause(playing)
	if ctx.Err() != nil || errors.Is(err, context.Canceled) || errors.Is(err, errAllFailed) {
		err = nil
	}
	return r.report, err
}

// play returns the measured phase, or nil if the run ended before it.
func (r *run) play(ctx context.Context) (measured *phase, err error) {
	if err := r.setUp(ctx); err != nil {
		return nil, err
	}
	if r.WarmUp > 0 {
		r.playFor(ctx, r.WarmUp, cmp.Or(r.Moves, maxMoves))
	}
	if ctx.Err() != nil {
		return nil, nil
	}
	measure := func() { measured = r.playFor(ctx, r.Duration, cmp.Or(r.Moves, maxMoves)) }
	if r.Around == nil {
		measure()
	} else {
		err = r.Around(measure)
	}
	return measured, err
}

func (r *run) setUp(ctx context.Context) error {
	limit := time.AfterFunc(maxSetup, func() { r.abort(fmt.Errorf("the games were not set up within %v", maxSetup)) })
	defer limit.Stop()
	empty, _ := rules.New(r.Variant) // it is valid
	for number := range r.Games {
		random := rand.New(rand.NewPCG(r.Seed, uint64(number)))
		r.matches = append(r.matches, &match{number: number, total: r.Games, empty: empty, random: random, report: r.recordError})
	}
	r.goroutines.Go(func() { r.watch(ctx) })

	group, connecting := errgroup.WithContext(ctx)
	group.SetLimit(maxConnecting)
	for _, m := range r.matches {
		group.Go(func() error { return r.connectMatch(connecting, m) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	r.report.Connections = r.connections()
	if r.Stagger {
		p := newPhase(0, 0, cmp.Or(r.Moves, maxMoves))
		for _, m := range r.matches {
			m.begin(p, len(m.script.moves)*m.number/m.total)
		}
		r.awaitIdle(ctx, r.matches...)
	}
	return nil
}

// connectMatch connects a match's clients, and has them begin a game.
func (r *run) connectMatch(ctx context.Context, m *match) error {
	var host Client
	for _, side := range append([]rules.Mark{rules.X, rules.O}, make([]rules.Mark, r.Spectators)...) {
		client, err := r.connect(ctx, side, host)
		if err != nil {
			return err
		}
		host = cmp.Or(host, client)
		s := &seat{Client: client, side: side}
		m.seats = append(m.seats, s)
		r.goroutines.Go(func() { m.listen(s) })
	}
	m.update(m.newGame)
	r.awaitIdle(ctx, m)
	return nil
}

func (r *run) connect(ctx context.Context, side rules.Mark, host Client) (Client, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Timeout)
	defer cancel()
	client, err := r.Dialect(ctx, side, host)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("cannot connect: the server has been silent for %v", r.Timeout)
	case errors.Is(err, syscall.EMFILE):
		return nil, fmt.Errorf("cannot open %d connections; allow more files with ulimit -n", r.connections())
	case err != nil:
		return nil, fmt.Errorf("cannot connect: %w", err)
	}
	return client, nil
}

// playFor plays one phase, and waits for the messages in flight at the end.
func (r *run) playFor(ctx context.Context, duration time.Duration, moves int) *phase {
	p, dueAtOnce := newPhase(r.Rate, r.Burst, moves), 0
	if r.Rate == 0 {
		dueAtOnce = moves
	}
	for _, m := range r.matches {
		m.begin(p, dueAtOnce)
	}
	end := p.began.Add(duration)
	for n := 0; r.Rate > 0 && n < moves && p.due(n).Before(end); n++ {
		running := p.sleep(ctx, p.due(n))
		if !running {
			break
		}
		late := min(time.Since(p.due(n)), timerSlack)
		r.matches[n%len(r.matches)].release(p.due(n).Add(late))
	}
	p.sleep(ctx, end)
	p.stop()
	r.awaitIdle(ctx, r.matches...)
	return p
}

func (r *run) awaitIdle(ctx context.Context, matches ...*match) {
	for _, m := range matches {
		for !m.idle() && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
	}
}

// watch fails each match that waits too long for the server.
func (r *run) watch(ctx context.Context) {
	for wait.Sleep(ctx, r.Timeout/watchRounds) {
		for _, m := range r.matches {
			m.watch(r.Timeout)
		}
	}
}

// recordError notes the error that has stopped a match.
func (r *run) recordError(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if errors.Is(err, errLimited) {
		r.abort(err)
		return
	}
	r.report.Errors++
	if r.report.Errors <= errorsKept {
		r.report.FirstErrors = append(r.report.FirstErrors, err.Error())
	}
	if r.report.Errors == r.Games {
		r.abort(errAllFailed)
	}
}
