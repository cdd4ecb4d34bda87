package app

import (
	"maps"
	"net/netip"
	"sync"
	"time"
)

// allowance lets each address do something so many times a minute.
type allowance struct {
	perMinute int    // 0 for any number
	advice    string // for an address that has run out

	mu     sync.Mutex
	paidBy map[netip.Addr]time.Time // when all that it has spent is earned back
	pruned time.Time
}

func newAllowance(perMinute int, advice string) *allowance {
	return &allowance{perMinute: perMinute, advice: advice, paidBy: map[netip.Addr]time.Time{}}
}

func (a *allowance) spend(from netip.Addr) error {
	if a.perMinute == 0 {
		return nil
	}
	a.mu.Lock()
	defer a.mu.Unlock()
	now := time.Now()
	if now.Sub(a.pruned) > time.Minute {
		a.pruned = now
		maps.DeleteFunc(a.paidBy, func(_ netip.Addr, paid time.Time) bool { return paid.Before(now) })
	}
	debt := max(0, a.paidBy[from].Sub(now)) + a.price()
	if debt > time.Minute {
		return limited(debt-time.Minute, a.advice)
	}
	a.paidBy[from] = now.Add(debt)
	return nil
}

func (a *allowance) refund(from netip.Addr) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if paid, ok := a.paidBy[from]; ok {
		a.paidBy[from] = paid.Add(-a.price())
	}
}

func (a *allowance) price() time.Duration {
	return time.Minute / time.Duration(a.perMinute)
}
