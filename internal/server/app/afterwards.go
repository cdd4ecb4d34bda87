package app

import (
	"cmp"
	"context"
	"fmt"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/analysis"
	"github.com/tictactoe/tictactoe/internal/server/share"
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
	key := share.Key{Name: "analysis " + state.Game, MaxAge: unchangingAge}
	return s.sendShared(w, r, "application/json", key, func() (body, error) { return encodeJSON(s.analyse(r.Context(), state)) })
}

func (s *server) analyse(ctx context.Context, state *protocol.State) (analysis.Report, error) {
	options := bots.Options{Nodes: analysisNodes / max(20, len(state.Moves))}
	return analysis.Analyse(state, func(game rules.Game) (solution bots.Solution, err error) {
		// The core is given up between positions, so that games get their turn.
		if !s.thinkers.withCoreToSolve(ctx, func() { solution, err = bots.Solve(ctx, game, options) }) {
			err = limited(time.Second, "The server is busy with other boards. Try again in a moment.")
		}
		return solution, cmp.Or(err, ctx.Err()) // a search that was cut short must not be kept
	})
}

// drawGame serves a picture of a game as it stands.
func (s *server) drawGame(contentType string, draw func(*protocol.State) []byte) handler {
	return func(w http.ResponseWriter, r *http.Request) error {
		state, err := s.gameState(r)
		if err != nil {
			return err
		}
		// A player's name can change without a new seq.
		name := fmt.Sprintf("%s %s %d %#v %#v", contentType, state.Game, state.Seq, state.Players.X, state.Players.O)
		return s.sendShared(w, r, contentType, share.Key{Name: name, MaxAge: unchangingAge}, func() (body, error) {
			return withBuilder(r.Context(), &s.views.builders, func() (body, error) { return draw(state), nil })
		})
	}
}
