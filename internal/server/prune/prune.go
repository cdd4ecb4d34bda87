// Package prune deletes old games, for --keep.
package prune

import (
	"context"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	interval   = 10 * time.Minute
	batchPause = 20 * time.Millisecond // lets moves be saved between batches
)

// Run deletes the games that ended more than keep ago, until ctx ends.
func Run(ctx context.Context, keep time.Duration, db *store.Store, h *hub.Hub, log *slog.Logger) {
	for ctx.Err() == nil {
		count := 0
		err := db.Prune(ctx, time.Now().Add(-keep), func(games []string) {
			count += len(games)
			h.Reload(games)
			wait.Sleep(ctx, batchPause)
		})
		if count > 0 {
			log.Info("pruned old games", "games", count)
		}
		if err != nil && ctx.Err() == nil {
			log.Warn("cannot prune old games", "error", err)
		}
		wait.Sleep(ctx, min(keep, interval))
	}
}
