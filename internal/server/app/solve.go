package app

import (
	"context"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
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
func Solve(ctx context.Context, document boardfile.Document, think time.Duration) Solution {
	verdict := document.Check()
	if verdict.Status != rules.Play {
		return Solution{Verdict: verdict}
	}
	// Neither can fail for a board that is in play.
	game, _ := rules.FromRows(document.Board, document.LineLength)
	found, _ := bots.Solve(ctx, game, bots.Options{Think: think})
	return Solution{verdict, game.Turn(), found.Value, new(point(found.Move))}
}

func (s *server) solveBoard(w http.ResponseWriter, r *http.Request) error {
	document, err := readBoard(w, r)
	if err != nil {
		return err
	}
	solution := Solution{Verdict: document.Check()}
	solve := func() { solution = Solve(r.Context(), document, solveThink) }
	if solution.Status == rules.Play && !s.thinkers.withCoreToSolve(r.Context(), solve) {
		return limited(time.Second, "The server is busy solving other boards. Try again in a moment.")
	}
	writeJSON(w, http.StatusOK, solution)
	return nil
}
