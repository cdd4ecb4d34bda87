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

	"github.com/tictactoe/tictactoe/rules"
)

const (
	tablesAtOnce = 64 // being connected
	errorsKept   = 10
	watchRounds  = 4 // of the watchdog, within the patience

	// timerSlack is how late a Go timer can fire in an idle process. That much
	// lateness of our own is not charged to the server.
	timerSlack = 2 * time.Millisecond
)

var errAllFailed = errors.New("every game has failed")

type run struct {
	Config
	tables   []*table
	abort    context.CancelCauseFunc
	routines sync.WaitGroup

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
	for _, t := range r.tables {
		t.close()
	}
	r.routines.Wait()
	if measured != nil {
		r.report.add(measured, r.tables)
	}
	if err = context.Cause(playing); ctx.Err() != nil || errors.Is(err, context.Canceled) || errors.Is(err, errAllFailed) {
		err = nil
	}
	return r.report, err
}

// play returns the measured phase, if it came to that.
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
		r.tables = append(r.tables, &table{number: number, among: r.Games, empty: empty, random: random, report: r.count})
	}
	r.routines.Go(func() { r.watch(ctx) })

	group, connecting := errgroup.WithContext(ctx)
	group.SetLimit(tablesAtOnce)
	for _, t := range r.tables {
		group.Go(func() error { return r.seat(connecting, t) })
	}
	if err := group.Wait(); err != nil {
		return err
	}
	r.report.Connections = r.connections()
	if r.Stagger {
		p := newPhase(0, 0, cmp.Or(r.Moves, maxMoves))
		for _, t := range r.tables {
			t.begin(p, len(t.script.moves)*t.number/t.among)
		}
		r.settle(ctx, r.tables...)
	}
	return nil
}

// seat connects a table's clients, and has them begin a game.
func (r *run) seat(ctx context.Context, t *table) error {
	var host Client
	for _, side := range append([]rules.Mark{rules.X, rules.O}, make([]rules.Mark, r.Spectators)...) {
		client, err := r.connect(ctx, side, host)
		if err != nil {
			return err
		}
		host = cmp.Or(host, client)
		s := &seat{Client: client, side: side}
		t.seats = append(t.seats, s)
		r.routines.Go(func() { t.listen(s) })
	}
	t.drive(t.newGame)
	r.settle(ctx, t)
	return nil
}

func (r *run) connect(ctx context.Context, side rules.Mark, host Client) (Client, error) {
	ctx, cancel := context.WithTimeout(ctx, r.Patience)
	defer cancel()
	client, err := r.Dialect(ctx, side, host)
	switch {
	case errors.Is(err, context.DeadlineExceeded):
		return nil, fmt.Errorf("cannot connect: the server has been silent for %v", r.Patience)
	case errors.Is(err, syscall.EMFILE):
		return nil, fmt.Errorf("cannot open %d connections; allow more files with ulimit -n", r.connections())
	case err != nil:
		return nil, fmt.Errorf("cannot connect: %w", err)
	}
	return client, nil
}

// playFor plays one phase, and waits for what is on its way at the end.
func (r *run) playFor(ctx context.Context, duration time.Duration, moves int) *phase {
	p, dueAtOnce := newPhase(r.Rate, r.Burst, moves), 0
	if r.Rate == 0 {
		dueAtOnce = moves
	}
	for _, t := range r.tables {
		t.begin(p, dueAtOnce)
	}
	end := p.began.Add(duration)
	for n := 0; r.Rate > 0 && n < moves && p.due(n).Before(end) && p.sleep(ctx, p.due(n)); n++ {
		late := min(time.Since(p.due(n)), timerSlack)
		r.tables[n%len(r.tables)].release(p.due(n).Add(late))
	}
	p.sleep(ctx, end)
	p.stop()
	r.settle(ctx, r.tables...)
	return p
}

func (r *run) settle(ctx context.Context, tables ...*table) {
	for _, t := range tables {
		for !t.settled() && ctx.Err() == nil {
			time.Sleep(time.Millisecond)
		}
	}
}

// watch fails each table that waits too long for the server.
func (r *run) watch(ctx context.Context) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(r.Patience / watchRounds):
			for _, t := range r.tables {
				t.watch(r.Patience)
			}
		}
	}
}

// count notes the error that has stopped a table.
func (r *run) count(err error) {
	r.mu.Lock()
	defer r.mu.Unlock()
	if errors.Is(err, errLimited) {
		r.abort(err)
		return
	}
	if r.report.Errors++; r.report.Errors <= errorsKept {
		r.report.FirstErrors = append(r.report.FirstErrors, err.Error())
	}
	if r.report.Errors == r.Games {
		r.abort(errAllFailed)
	}
}
