package app

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// Limits bounds what clients can ask for. A zero field is no bound.
type Limits struct {
	hub.Limits
	Tournaments           tournament.Limits
	Connections           int
	ConnectionsPerAddress int
	PlayersPerAddress     int // new ones, and codes for other devices, a minute
	GuessesPerAddress     int // wrong codes, a minute
}

// DefaultLimits leave one address enough for a school behind it.
func DefaultLimits() Limits {
	return Limits{
		Limits: hub.Limits{
			CommandsPerSecond: 50,
			CommandBurst:      200,
			Followed:          200,
			Unfinished:        100,
			CreatedPerMinute:  120,
			ChatPerSecond:     1,
			ChatBurst:         5,
			BetweenHouse:      500,
		},
		Tournaments:           tournament.DefaultLimits(),
		Connections:           50_000,
		ConnectionsPerAddress: 2_000,
		PlayersPerAddress:     1_000,
		GuessesPerAddress:     10,
	}
}

// gate counts what comes in, in all and by address. net/http forgets a
// connection once it is a WebSocket, so the gate is also what waits for them.
type gate struct {
	limits  Limits
	counted func(connections int)
	sockets sync.WaitGroup

	mu          sync.Mutex
	closed      bool
	connections int
	byAddress   map[netip.Addr]int
}

func newGate(limits Limits, counted func(int)) *gate {
	return &gate{
		limits: limits, counted: counted, byAddress: map[netip.Addr]int{},
	}
}

// enter admits a connection, which must then leave.
func (g *gate) enter(from netip.Addr) error {
	g.mu.Lock()
	defer g.mu.Unlock()
	switch {
	case g.closed:
		return errDraining
	case g.limits.Connections > 0 && g.connections >= g.limits.Connections:
		return withStatus(http.StatusServiceUnavailable, limited(5*time.Second, "The server is full. Try again soon."))
	case g.limits.ConnectionsPerAddress > 0 && g.byAddress[from] >= g.limits.ConnectionsPerAddress:
		return limited(5*time.Second, "Your network has too many connections to this server. Close some first.")
	}
	g.sockets.Add(1)
	g.connections++
	g.byAddress[from]++
	g.counted(g.connections)
	return nil
}

func (g *gate) leave(from netip.Addr) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.connections--
	if g.byAddress[from]--; g.byAddress[from] == 0 {
		delete(g.byAddress, from)
	}
	g.counted(g.connections)
	g.sockets.Done()
}

// close admits no more connections, and waits for the rest to leave.
func (g *gate) close() {
	g.mu.Lock()
	g.closed = true
	g.mu.Unlock()
	g.sockets.Wait()
}

func limited(wait time.Duration, message string) *protocol.Error {
	return &protocol.Error{Code: protocol.Limited, Message: message, RetryMs: max(1, int(wait.Milliseconds()))}
}
