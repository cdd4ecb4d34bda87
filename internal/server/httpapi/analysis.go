package httpapi

import (
	"context"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/analysis"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
)

// checkNodes takes about as long as /v1/solve may.
const checkNodes = 1_500_000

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
	return analysis.Analyse(ctx, state, analysis.Config{CheckNodes: checkNodes, WithCore: func(search func()) error {
		// The core is released between searches, so that games get their turn.
		searched := a.Search.WithCoreToSolve(ctx, search)
		if !searched {
			return limiter.Refusal(time.Second, "The server is busy with other boards. Try again in a moment.")
		}
		return nil
	}})
}
