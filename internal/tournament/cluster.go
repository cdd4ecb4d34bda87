package tournament

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	orphanInterval = time.Second
	stopInterval   = 100 * time.Millisecond
	stopPatience   = 10 * time.Second // in which a node that has died is replaced
)

// Cluster lets one node at a time direct each tournament.
type Cluster interface {
	// ClaimTournament returns a context that lasts while this node may direct
	// one, or nil if it may not.
	ClaimTournament(ctx context.Context, id string) (context.Context, error)

	// TellStop calls [Director.StopHere] on the other nodes, if it can.
	TellStop(id string)
}

// StopHere stops a tournament if this node directs it. It does not wait.
func (d *Director) StopHere(id string) {
	if r := d.find(id); r != nil {
		r.stop()
	}
}

// claim returns nil also after a failure, which adoptOrphans makes up for.
func (d *Director) claim(id string) (term context.Context) {
	if d.Cluster == nil {
		return d.ctx
	}
	term, _ = d.Cluster.ClaimTournament(d.ctx, id)
	return term
}

// adoptOrphans takes up the tournaments whose node has gone, until ctx ends.
func (d *Director) adoptOrphans(ctx context.Context) {
	for wait.Sleep(ctx, orphanInterval) {
		running, _ := d.Store.RunningTournaments(ctx) // the next turn tries again
		for _, t := range running {
			d.launch(t.ID, false)
		}
	}
}

func (d *Director) stopElsewhere(ctx context.Context, id string) (Report, error) {
	ctx, cancel := context.WithTimeout(ctx, stopPatience)
	defer cancel()
	for {
		if report, err := d.Report(ctx, id); err != nil || report.Status != Running {
			return report, err
		}
		d.StopHere(id)
		if d.Cluster.TellStop(id); !wait.Sleep(ctx, stopInterval) {
			return Report{}, game.Unavailable()
		}
	}
}
