// Package director plays tournaments in real rooms.
//
// The stored games are the record. A tournament is resumed by going through its
// schedule from the start, and playing only the slots that have no game.
package director

import (
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/referee"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// Director runs a server's tournaments. Its methods may be called concurrently,
// and its refusals are [*protocol.Error].
type Director struct {
	Config
	Referee *referee.Referee // must be told of each game's end

	ctx   context.Context // Run's
	ready chan struct{}   // closed once Run has resumed what was running

	recounted chan struct{} // closed once stale results have been counted again

	requests sync.Mutex // held from checking the limits until the launch

	mu       sync.Mutex
	runs     map[string]*run
	children sync.WaitGroup
}

// New returns a director, which serves while Run is running.
func New(config Config) *Director {
	if config.Cluster == nil {
		config.Cluster = SingleNode{}
	}
	return &Director{
		Config: config, Referee: referee.New(config.Store, config.Hub, config.Limits.GamesPerSecond),
		runs: map[string]*run{}, ready: make(chan struct{}), recounted: make(chan struct{}),
	}
}

// Run resumes the tournaments that were running, and serves until ctx ends.
// Those that are running then will be again at the next start.
func (d *Director) Run(ctx context.Context) {
	d.ctx = ctx
	d.children.Go(func() { d.recountStale(ctx) })
	var running []tournament.Ref
	d.retry(ctx, func() (err error) {
		running, err = d.Store.RunningTournaments(ctx)
		return err
	})
	for _, t := range running {
		r := newRun(d, t.ID)
		if t.Maker == d.Organiser {
			r.stop()
		}
		d.launch(r)
	}
	close(d.ready)

	d.Cluster.WatchOrphans(ctx, d.adoptOrphans)
	d.mu.Lock() // a launch that saw ctx alive has added its child by now
	d.runs = nil
	d.mu.Unlock()
	d.children.Wait()
}

// serialize runs one request at a time, and then launches its tournament if that is
// stored as running.
func (d *Director) serialize(ctx context.Context, request func() (tournament.Report, error)) (tournament.Report, error) {
	select {
	case <-d.ready:
	case <-ctx.Done():
		return tournament.Report{}, ctx.Err()
	}
	d.requests.Lock()
	defer d.requests.Unlock()
	report, err := request()
	if err == nil && report.Status == tournament.Running {
		d.launch(newRun(d, report.ID))
	}
	return report, err
}

// launch does nothing if the tournament has a run already, here or on another node.
func (d *Director) launch(r *run) {
	claim, err := d.Cluster.ClaimTournament(d.ctx, r.id) // after a failure, adoptOrphans tries again
	d.mu.Lock()
	defer d.mu.Unlock()
	if err != nil || d.ctx.Err() != nil || d.runs[r.id] != nil {
		return
	}
	d.runs[r.id] = r
	d.Counted(len(d.runs))
	d.children.Go(func() {
		defer close(r.ended)
		ctx, cancel := context.WithCancel(d.ctx)
		defer cancel()
		defer context.AfterFunc(claim, cancel)()
		r.supervise(ctx)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.runs, r.id)
		d.Counted(len(d.runs))
	})
}

func (d *Director) find(id string) (r *run, running bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	r, running = d.runs[id]
	return r, running
}

// awaitEnd waits until a tournament has no run on this node.
func (d *Director) awaitEnd(ctx context.Context, id string) {
	if r, running := d.find(id); running {
		select {
		case <-r.ended:
		case <-ctx.Done():
		}
	}
}

// retry calls try each second until it succeeds, and reports false if ctx ends first.
func (d *Director) retry(ctx context.Context, try func() error) bool {
	for failures := 0; ; failures++ {
		err := try()
		if err == nil {
			return true
		}
		if failures == 0 && ctx.Err() == nil {
			d.Log.Warn("a tournament waits for the store", "error", err)
		}
		slept := wait.Sleep(ctx, time.Second)
		if !slept {
			return false
		}
	}
}
