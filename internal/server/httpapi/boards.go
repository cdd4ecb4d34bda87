package httpapi

import (
	"bytes"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/boardfile"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func checkBoard(w http.ResponseWriter, r *http.Request) error {
	document, err := readBoard(w, r)
	if err != nil {
		return err
	}
	return writeJSON(w, http.StatusOK, document.Check())
}

func (a *api) solveBoard(w http.ResponseWriter, r *http.Request) error {
	document, err := readBoard(w, r)
	if err != nil {
		return err
	}
	solution := document.Unsolved()
	if solution.Status == rules.Play {
		budget := bots.Options{Think: searchpool.SolveThink}
		solved := a.Search.WithCoreToSolve(r.Context(), func() { solution = boardfile.Solve(r.Context(), document, budget) })
		if !solved {
			return limiter.Refusal(time.Second, "The server is busy solving other boards. Try again in a moment.")
		}
	}
	return writeJSON(w, http.StatusOK, solution)
}

// readBoard returns a body's one document, or the first that cannot be read.
func readBoard(w http.ResponseWriter, r *http.Request) (only boardfile.Document, err error) {
	body, err := readBody(maxBodyBytes, w, r)
	if err != nil {
		return only, err
	}
	count := 0
	for only = range boardfile.Read("", bytes.NewReader(body), rules.Classic) {
		if only.Err != nil {
			break
		}
		count++
		if count > 1 {
			return only, protocol.BadRequest.Errorf("Send one board in each request.")
		}
	}
	return only, nil
}
