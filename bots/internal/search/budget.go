package search

import (
	"context"
	"math"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
)

const (
	maxNodesPerSecond = 20_000_000

	// A bucket is 80 bytes, so the tables in use come to at most 120 MiB.
	maxBuckets = 1 << 17
)

var tables = limit.NewPool[bucket]()

func newBudget(ctx context.Context, r Request) limit.Budget {
	if r.Exact {
		r.Nodes = math.MaxInt
	}
	return limit.NewBudget(ctx, r.Nodes, r.Think, maxNodesPerSecond)
}

// tableSize returns the number of buckets worth clearing for the budget, on a
// board with so many free cells.
func (s *searcher) tableSize(free int) int {
	const nodesPerBucket = 8
	size := limit.MinBuckets
	for size < maxBuckets && size < s.Limit/nodesPerBucket && size < 1<<min(free, 30)/2 {
		size *= 2
	}
	return size
}
