package director

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

// The host is the maker's program, which runs the entrants in Settings.Hosted. These
// count the checks in a row that it misses.
const (
	hostCheckInterval = time.Second

	missesToPause            = 4 // with the hub's 3 s of silence, well before a forfeit
	missesToStopDisconnected = 15
	missesToStopSilent       = 600
)

// watchHost pauses the tournament while its host is away, and stops it if that lasts.
// A host that fell silent while connected is probably suspended. It gets the longer
// wait even once the server has dropped its sockets.
func (r *run) watchHost(ctx context.Context) {
	var hosted []string
	for _, i := range r.report.Settings.Hosted {
		hosted = append(hosted, r.seats[i].Player.ID)
	}
	if len(hosted) == 0 {
		return
	}
	misses, missesToStop := 0, missesToStopSilent
	for wait.Sleep(ctx, hostCheckInterval) {
		misses++
		present := r.Hub.AnyPresent(ctx, hosted)
		switch {
		case present:
			misses = 0
			if p := r.pause.Load(); p.active() {
				r.pause.Store(newPause())
				close(p.ended)
			}
		case misses == missesToPause:
			close(r.pause.Load().begun)
			missesToStop = r.missesToStop(ctx, hosted)
		case misses == missesToStop:
			r.stop()
		}
	}
}

func (r *run) missesToStop(ctx context.Context, hosted []string) int {
	connected, _ := r.Hub.ConnectedBots(ctx)
	if slices.ContainsFunc(connected, func(bot protocol.Player) bool { return slices.Contains(hosted, bot.ID) }) {
		return missesToStopSilent
	}
	return missesToStopDisconnected
}

// pause is one absence of the host, whose beginning and end goroutines can wait for.
type pause struct {
	begun, ended chan struct{}
}

func newPause() *pause {
	return &pause{make(chan struct{}), make(chan struct{})}
}

func (p *pause) active() bool {
	select {
	case <-p.begun:
		return true
	default:
		return false
	}
}
