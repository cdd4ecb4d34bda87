package director

import (
	"context"
	"slices"
	"sync"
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
			r.pause.end()
		case misses == missesToPause:
			r.pause.begin()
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

// pause is a state that goroutines can wait to begin or to end.
type pause struct {
	mu           sync.Mutex
	begun, ended chan struct{} // exactly one is closed
}

func newPause() *pause {
	p := &pause{begun: make(chan struct{}), ended: make(chan struct{})}
	close(p.ended)
	return p
}

func (p *pause) begin() { p.switchTo(&p.begun, &p.ended) }
func (p *pause) end()   { p.switchTo(&p.ended, &p.begun) }

func (p *pause) switchTo(state, opposite *chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case <-*state:
	default:
		close(*state)
		*opposite = make(chan struct{})
	}
}

// channels returns one that is closed during a pause, and one that is closed outside it.
func (p *pause) channels() (begun, ended <-chan struct{}) {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.begun, p.ended
}

func (p *pause) active() bool {
	begun, _ := p.channels()
	select {
	case <-begun:
		return true
	default:
		return false
	}
}
