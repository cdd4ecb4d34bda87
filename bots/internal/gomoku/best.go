// Package gomoku plays five in a row, freestyle or exact, on boards of up to 20×20.
//
// The board keeps, for each free cell and each side, the shape that a mark there would make
// in each direction. Those patterns give the threats, the order of the moves and the estimate.
// The search is alpha-beta that looks less far into unlikely moves, and has a search by
// threats alone at each node. It never passes over a defence that has not been refuted, so the
// wins and losses that it finds are certain, unless two positions share a hash of 64 bits.
package gomoku

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	maxNodesPerSecond = 6_000_000

	// maxHelpers bounds the threads beside the first.
	maxHelpers = 63
)

// Request is a position, and the budget for it.
type Request struct {
	Game  rules.Game // of five in a row, and not over
	Seed  uint64     // decides among moves that are nearly equal
	Think time.Duration

	// Nodes, if above zero, is the budget in place of Think. The result then
	// depends only on the request, unless the context cuts the search short.
	Nodes int

	// Depth, if above zero, is the deepest that it searches, apart from forcing moves.
	Depth int

	// Helpers is how many more threads a search by time may use. Each runs through Borrow, if
	// that is set, which may decline to call it or may end its context early.
	Helpers int
	Borrow  func(ctx context.Context, help func(context.Context))

	Model *Model // or nil for the built-in one
}

// Result is what [Best] finds.
type Result struct {
	Move  rules.Cell
	Value search.Value
	Nodes int // moves made
	Depth int // of the last search that was completed
	Line  []rules.Cell

	Score    int // the estimate at Depth, while Value is Unknown
	Distance int // the moves within which a Win or Loss comes
}

// Best returns the best move that it finds. Whatever the budget, the move is legal, and
// takes or else blocks a win in one.
//
// It returns within the budget, well before ctx's deadline, at once when ctx
// ends, and early when more thought would not change the move.
func Best(ctx context.Context, request Request) Result {
	budget := limit.NewBudget(ctx, request.Nodes, request.Think, maxNodesPerSecond)
	r := newRoot(request, budget)
	helpers := min(request.Helpers, maxHelpers)
	if request.Nodes > 0 || request.Depth > 0 {
		helpers = 0
	}
	size := tableSize(budget.Limit)
	if r.proved() {
		size = limit.MinBuckets
	}
	loan := tables.Acquire(ctx, size, request.Nodes > 0)
	defer tables.Release(loan)
	r.table = loan.Buckets

	switch {
	case r.proved():
	case helpers > 0:
		r = r.deepenWithHelpers(ctx, request, helpers)
	default:
		r.deepen(1, min(cmp.Or(max(request.Depth, 0), maxDepth), maxDepth))
	}
	return r.result()
}

func newRoot(request Request, budget limit.Budget) *root {
	r := new(root)
	r.load(request.Game, request.Model)
	r.Budget, r.noise = budget, newNoise(request.Seed, budget.Limit)
	r.listCandidates(request.Seed)
	return r
}

// deepenWithHelpers has several threads search the same position, each speeding up the
// others through the table. It returns the one that learned most, with the nodes of all.
func (r *root) deepenWithHelpers(ctx context.Context, request Request, count int) *root {
	ctx, stop := context.WithCancel(ctx)
	helpers, budget := make([]*root, count), r.Budget
	var group sync.WaitGroup
	for i := range helpers {
		help := func(ctx context.Context) {
			own := request
			own.Seed += uint64(i + 1)
			helpers[i] = newRoot(own, budget.Until(ctx))
			helpers[i].table, helpers[i].noise = r.table, r.noise // so that the shared scores agree
			helpers[i].deepen(2+i%3, maxDepth)
		}
		group.Go(func() {
			if request.Borrow == nil {
				help(ctx)
			} else {
				request.Borrow(ctx, help)
			}
		})
	}
	r.deepen(1, maxDepth)
	stop()
	group.Wait()

	best, nodes := r, r.Nodes
	for _, h := range helpers {
		if h == nil {
			continue
		}
		nodes += h.Nodes
		if h.score >= won && h.score > best.score || !best.proved() && h.depth > best.depth {
			best = h
		}
	}
	best.Nodes = nodes
	return best
}

func (r *root) result() Result {
	result := Result{Move: r.choice().coords(), Nodes: r.Nodes, Depth: min(r.depth, r.free), Distance: r.distance()}
	for _, c := range r.variation() {
		result.Line = append(result.Line, c.coords())
	}
	switch {
	case r.tied:
		result.Value = search.Tie
	case r.score >= won:
		result.Value = search.Win
	case r.score <= -won:
		result.Value = search.Loss
	default:
		result.Score = int(r.score)
	}
	return result
}
