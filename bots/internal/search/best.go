// Package search finds the best move within a budget, by alpha-beta.
//
// The search has two modes. The selective one deepens step by step, looks less
// far into unlikely moves, and estimates where it stops. It never passes over a
// defence that has not been refuted, so the wins and losses that it finds are
// certain. The exhaustive one estimates nothing, and alone can prove a tie.
package search

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/rules"
)

// Request is a position, and the budget for it.
type Request struct {
	Game    rules.Game   // not over
	Allowed []rules.Cell // the only moves to consider, unless none of them is legal
	Seed    uint64       // decides among equal moves
	Think   time.Duration

	// Nodes, if above zero, is the budget in place of Think. The result then
	// depends only on the request, unless the context cuts the search short.
	Nodes int

	// Depth, if above zero, is the deepest that it searches, apart from forcing moves.
	Depth int

	// Exact ignores the budget and solves the game. That is quick up to 16 cells.
	Exact bool
}

// Value is how the game ends for the side to move, if it makes the best of the
// allowed moves and both sides then play their best.
type Value int

// The values. Any but Unknown has been proved.
const (
	Unknown Value = iota
	Win
	Tie
	Loss
)

// Result is what [Best] finds.
type Result struct {
	Move  rules.Cell
	Value Value
	Nodes int // moves made
	Depth int // of the last search that was completed
	Line  Variation

	Score    int // the estimate at Depth, while Value is Unknown
	Distance int // the moves within which a Win or Loss comes
}

// Best returns the best move that it finds: the shortest win, the longest loss,
// or the tie that leaves the other side the most ways to go wrong. Whatever the
// budget, the move is legal and allowed, and takes or else blocks a win in one.
//
// It returns within the budget, well before ctx's deadline, at once when ctx
// ends, and early when more thought would not change the move.
func Best(ctx context.Context, r Request) Result {
	s := searcher{board: boardOf(r.Game.Variant()), Budget: newBudget(ctx, r)}
	root := newRoot(&s, r)
	if root.outcome == Unknown {
		s.table.Table = tables.Acquire(ctx, s.tableSize(root.free), r.Exact || r.Nodes > 0)
		defer tables.Release(s.table.Table)
		if r.Exact {
			root.solve()
		} else {
			root.deepen(r.Depth)
		}
	}
	result := Result{Move: grid.Coords(root.choice()), Value: root.outcome, Nodes: s.Nodes, Depth: root.depth}
	result.Line, result.Distance = root.variation(), root.distance()
	if result.Value == Unknown {
		result.Score = int(root.score)
	}
	return result
}
