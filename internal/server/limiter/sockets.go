package limiter

import (
	"net/http"
	"net/netip"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/server/respond"
)

// Connections is how many may be open. A zero count is no bound.
type Connections struct {
	Total, PerAddress int
	Proxies           address.Proxies
}

// Sockets counts and bounds the open WebSockets. It also waits for them at shutdown,
// which net/http does not.
type Sockets struct {
	limits  Connections
	counted func(open int)
	open    sync.WaitGroup

	mu        sync.Mutex
	closed    bool
	total     int
	byAddress map[netip.Addr]int
}

// NewSockets returns a limiter that calls counted after each change.
func NewSockets(limits Connections, counted func(open int)) *Sockets {
	return &Sockets{limits: limits, counted: counted, byAddress: map[netip.Addr]int{}}
}

// Acquire counts a request's socket until release is called, or refuses it.
func (s *Sockets) Acquire(r *http.Request) (release func(), err error) {
	from := s.limits.Proxies.Client(r)
	s.mu.Lock()
	defer s.mu.Unlock()
	switch {
	case s.closed:
		return nil, health.ErrDraining
	case s.limits.Total > 0 && s.total >= s.limits.Total:
		return nil, respond.WithStatus(http.StatusServiceUnavailable, Refusal(5*time.Second, "The server is full. Try again soon."))
	case s.limits.PerAddress > 0 && s.byAddress[from] >= s.limits.PerAddress:
		return nil, Refusal(5*time.Second, "Your network has too many connections to this server. Close some first.")
	}
	s.count(from, +1)
	return func() {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.count(from, -1)
	}, nil
}

func (s *Sockets) count(from netip.Addr, change int) {
	s.total += change
	s.byAddress[from] += change
	if s.byAddress[from] == 0 {
		delete(s.byAddress, from)
	}
	s.counted(s.total)
	s.open.Add(change)
}

// Close refuses new sockets, and waits until the others are released.
func (s *Sockets) Close() {
	s.mu.Lock()
	s.closed = true
	s.mu.Unlock()
	s.open.Wait()
}
