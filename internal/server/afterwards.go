package server

import (
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/analysis"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// analysisNodes is the budget for a whole game. Counting nodes rather than time
// gives everyone who asks the same answer.
const analysisNodes = 4_000_000

func (s *server) analyseGame(w http.ResponseWriter, r *http.Request) error {
	state, err := s.gameState(r)
	if err != nil {
		return err
	}
	if state.Status != protocol.Win && state.Status != protocol.Tie {
		return protocol.NotAllowed.Errorf("Only a game that has a result can be analysed.")
	}
	options := bots.Options{Nodes: analysisNodes / max(20, len(state.Moves))}
	report, err := analysis.Analyse(state, func(game rules.Game) (solution bots.Solution, err error) {
		// The core is given up between positions, so that games get their turn.
		if !s.thinkers.withCoreToSolve(r.Context(), func() { solution, err = bots.Solve(r.Context(), game, options) }) {
			err = limited(time.Second, "The server is busy with other boards. Try again in a moment.")
		}
		return solution, err
	})
	if err == nil {
		writeJSON(w, http.StatusOK, report)
	}
	return err
}

// drawGame serves a picture of a game as it stands.
func (s *server) drawGame(contentType string, draw func(*protocol.State) []byte) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		state, err := s.gameState(r)
		if err == nil {
			w.Header().Set("Content-Type", contentType)
			_, _ = w.Write(draw(state)) // it fails only if the client has gone
		}
		return err
	}
}
