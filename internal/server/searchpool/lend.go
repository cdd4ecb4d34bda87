package searchpool

import (
	"context"
	"slices"
)

// loan is an idle core that helps a search which has a core of its own.
type loan struct {
	recall context.CancelFunc
}

// Lend calls search with a core if one is idle, and otherwise returns at once. The context that
// it gives ends as soon as anyone else needs that core. It makes the pool a [bots.Lender].
func (p *Pool) Lend(ctx context.Context, search func(context.Context)) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	l := &loan{cancel}
	lent := p.begin(l)
	if !lent {
		return
	}
	defer p.end(l)
	search(ctx)
}

func (p *Pool) begin(l *loan) bool {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.contenders.Load()+int64(len(p.loans)) >= p.size {
		return false
	}
	acquired := p.cores.TryAcquire(1)
	if acquired {
		p.loans = append(p.loans, l)
	}
	return acquired
}

func (p *Pool) end(l *loan) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.loans = slices.DeleteFunc(p.loans, func(other *loan) bool { return other == l })
	p.cores.Release(1)
}

// recallLoans ends as many as the contenders need.
func (p *Pool) recallLoans() {
	p.mu.Lock()
	defer p.mu.Unlock()
	for len(p.loans) > 0 && p.contenders.Load()+int64(len(p.loans)) > p.size {
		p.loans[0].recall()
		p.loans = p.loans[1:]
	}
}
