// Package limiter bounds connections and rates, in all and for each address.
package limiter

import (
	"maps"
	"net/http"
	"net/netip"
	"sync"
	"time"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/protocol"
)

// Refusal returns the error for a client that has reached a limit.
func Refusal(retryAfter time.Duration, message string) *protocol.Error {
	return &protocol.Error{Code: protocol.Limited, Message: message, RetryMs: max(1, int(retryAfter.Milliseconds()))}
}

// Rate lets each address do something PerMinute times a minute, or any number if that is 0.
type Rate struct {
	PerMinute int
	Message   string // of the refusal
	Proxies   address.Proxies

	mu        sync.Mutex
	byAddress map[netip.Addr]*rate.Limiter
	sweptAt   time.Time
}

// Take counts a request against its address, or refuses it. refund undoes the count.
func (l *Rate) Take(r *http.Request) (refund func(), err error) {
	if l.PerMinute == 0 {
		return func() {}, nil
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	now := time.Now()
	taken := l.bucket(l.Proxies.Client(r), now).ReserveN(now, 1)
	refund = func() { taken.CancelAt(now) }
	if delay := taken.DelayFrom(now); delay > 0 {
		refund()
		return nil, Refusal(delay, l.Message)
	}
	return refund, nil
}

// bucket returns an address's limiter. Once a minute, it forgets those that are full.
func (l *Rate) bucket(from netip.Addr, now time.Time) *rate.Limiter {
	if l.byAddress == nil {
		l.byAddress = map[netip.Addr]*rate.Limiter{}
	}
	if now.Sub(l.sweptAt) > time.Minute {
		l.sweptAt = now
		maps.DeleteFunc(l.byAddress, func(_ netip.Addr, b *rate.Limiter) bool { return b.TokensAt(now) >= float64(l.PerMinute) })
	}
	if l.byAddress[from] == nil {
		l.byAddress[from] = rate.NewLimiter(rate.Limit(l.PerMinute)/60, l.PerMinute)
	}
	return l.byAddress[from]
}
