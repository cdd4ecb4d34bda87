package director

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	stopInterval = 100 * time.Millisecond
	stopTimeout  = 10 * time.Second // in which a node that has died is replaced
)

// Cluster lets one node at a time direct each tournament.
type Cluster interface {
	// ClaimTournament returns a context that lasts while this node may direct
	// one, or an error if it may not.
	ClaimTournament(ctx context.Context, id string) (context.Context, error)

	// WatchOrphans calls adopt whenever a tournament may have lost its node, until ctx ends.
	WatchOrphans(ctx context.Context, adopt func())

	// TellStop calls [Director.StopHere] on the other nodes, if it can.
	TellStop(id string)
}

// SingleNode is the Cluster of a lone server.
type SingleNode struct{}

// ClaimTournament always succeeds.
func (SingleNode) ClaimTournament(ctx context.Context, _ string) (context.Context, error) {
	return ctx, nil
}

// WatchOrphans never finds any.
func (SingleNode) WatchOrphans(ctx context.Context, _ func()) { <-ctx.Done() }

// TellStop has nobody to tell.
func (SingleNode) TellStop(string) {}

// StopHere stops a tournament if this node directs it. It does not wait.
func (d *Director) StopHere(id string) {
	if r, running := d.find(id); running {
		r.stop()
	}
}

// adoptOrphans launches the running tournaments that no node directs.
func (d *Director) adoptOrphans() {
	running, _ := d.Store.RunningTournaments(d.ctx) // the next call tries again
	for _, t := range running {
		d.launch(newRun(d, t.ID))
	}
}

// stopOnAnyNode asks every node to stop a tournament, until it is stored as stopped.
func (d *Director) stopOnAnyNode(ctx context.Context, id string) (tournament.Report, error) {
	ctx, cancel := context.WithTimeout(ctx, stopTimeout)
	defer cancel()
	for {
		report, err := d.Report(ctx, id)
		if err != nil || report.Status != tournament.Running {
			return report, err
		}
		d.StopHere(id)
		d.Cluster.TellStop(id)
		slept := wait.Sleep(ctx, stopInterval)
		if !slept {
			return tournament.Report{}, game.Unavailable()
		}
	}
}
