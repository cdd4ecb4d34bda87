package app

import (
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/rules"
)

func (s *server) solveBoard(w http.ResponseWriter, r *http.Request) error {
	document, err := readBoard(w, r)
	if err != nil {
		return err
	}
	solution := boardfile.Solution{Verdict: document.Check()}
	solve := func() { solution = boardfile.Solve(r.Context(), document, solveThink) }
	if solution.Status == rules.Play && !s.thinkers.withCoreToSolve(r.Context(), solve) {
		return limited(time.Second, "The server is busy solving other boards. Try again in a moment.")
	}
	writeJSON(w, http.StatusOK, solution)
	return nil
}
