package cluster

import (
	"maps"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/store"
)

const (
	// heardLately is three heartbeats.
	heardLately = 3 * renewInterval

	// enoughRenewals of another node show that a fault is not one that all share.
	enoughRenewals = 6
)

// peers is what a node knows of the others. Each renews its lease in PostgreSQL and
// sends a heartbeat through NATS, so a node that gets only one of the two can tell
// that it is cut off.
type peers struct {
	mu    sync.Mutex
	known map[string]*peer
}

type peer struct {
	lease    store.Lease
	heardAt  time.Time
	activeAt time.Time // its last heartbeat or renewal

	unheard int // its renewals since its last heartbeat
	ahead   int // its heartbeats that told of a renewal, since our last
}

// touch needs the lock.
func (p *peers) touch(node string) *peer {
	if p.known[node] == nil {
		p.known[node] = &peer{}
	}
	p.known[node].activeAt = time.Now()
	return p.known[node]
}

func (p *peers) noteHeartbeat(node string, renewed bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	other := p.touch(node)
	other.heardAt, other.unheard = time.Now(), 0
	if renewed {
		other.ahead++
	}
}

func (p *peers) noteLeases(leases []store.Lease) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, lease := range leases {
		other := p.touch(lease.Node)
		if !lease.Until.Equal(other.lease.Until) {
			other.unheard++
		}
		other.lease = lease
	}
	maps.DeleteFunc(p.known, func(_ string, other *peer) bool { return time.Since(other.activeAt) > leaseTime })
}

func (p *peers) noteOwnRenewal() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, other := range p.known {
		other.ahead = 0
	}
}

// silentFor reports whether a node has sent no heartbeat for so long.
func (p *peers) silentFor(node string, d time.Duration) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	other := p.known[node]
	return other != nil && time.Since(other.heardAt) > d
}

// reach returns how many nodes this one hears, with itself.
func (p *peers) reach() int {
	p.mu.Lock()
	defer p.mu.Unlock()
	count := 1
	for _, other := range p.known {
		if time.Since(other.heardAt) < heardLately {
			count++
		}
	}
	return count
}

// outranked reports whether a lease belongs to a node that this one cannot hear,
// and that reaches more nodes. Of equals, the lower id goes on.
func (p *peers) outranked(id string, reach int, leases []store.Lease) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, lease := range leases {
		higher := lease.Reach > reach || lease.Reach == reach && lease.Node < id
		if higher && p.known[lease.Node].unheard >= enoughRenewals {
			return true
		}
	}
	return false
}

// anotherServes reports, to a node that cannot renew its lease, whether another can.
func (p *peers) anotherServes() bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, other := range p.known {
		if max(other.unheard, other.ahead) >= enoughRenewals {
			return true
		}
	}
	return false
}
