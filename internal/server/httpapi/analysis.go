package httpapi

import (
	"cmp"
	"context"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/analysis"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// analysisNodes is the budget for a whole game. Counting nodes rather than time
// gives everyone who asks the same answer.
const analysisNodes = 4_000_000

func (a *api) getAnalysis(w http.ResponseWriter, r *http.Request) error {
	state, err := a.Game(r.Context(), r.PathValue("id"))
	if err != nil {
		return err
	}
	if state.Status != protocol.Win && state.Status != protocol.Tie {
		return protocol.NotAllowed.Errorf("Only a game that has a result can be analysed.")
	}
	key := share.Key{Name: "analysis " + state.Game, MaxAge: unchangingAge}
	return a.sendShared(w, r, "application/json", key, func() (body, error) { return encodeJSON(a.analyse(r.Context(), state)) })
}

func (a *api) analyse(ctx context.Context, state *protocol.State) (analysis.Report, error) {
	options := bots.Options{Nodes: analysisNodes / max(20, len(state.Moves))}
	return analysis.Analyse(state, func(game rules.Game) (solution bots.Solution, err error) {
		// The core is released between positions, so that games get their turn.
		solved := a.Search.WithCoreToSolve(ctx, func() { solution, err = bots.Solve(ctx, game, options) })
		if !solved {
			err = limiter.Refusal(time.Second, "The server is busy with other boards. Try again in a moment.")
		}
		return solution, cmp.Or(err, ctx.Err()) // a search that was cut short must not be kept
	})
}
