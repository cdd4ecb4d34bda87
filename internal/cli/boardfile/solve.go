package boardfile

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// Solution is the answer of POST /v1/solve, and a line of the command solve. A
// finished or impossible board has only its verdict.
type Solution struct {
	rules.Verdict
	Turn  rules.Mark `json:"turn,omitempty"`
	Value bots.Value `json:"value,omitempty"`
	Move  *point     `json:"move,omitempty"`
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

// Solve answers one document, thinking for at most so long.
func Solve(ctx context.Context, document Document, think time.Duration) Solution {
	verdict := document.Check()
	if verdict.Status != rules.Play {
		return Solution{Verdict: verdict}
	}
	// Neither can fail for a board that is in play.
	game, _ := rules.FromRows(document.Board, document.LineLength)
	found, _ := bots.Solve(ctx, game, bots.Options{Think: think})
	return Solution{verdict, game.Turn(), found.Value, new(point(found.Move))}
}
