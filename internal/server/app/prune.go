package app

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	pruneInterval = 10 * time.Minute
	batchPause    = 20 * time.Millisecond // lets moves be saved between batches
)

// prune deletes the games that ended more than Keep ago, until ctx ends.
func (s *server) prune(ctx context.Context) {
	for ctx.Err() == nil {
		count := 0
		err := s.store.Prune(ctx, time.Now().Add(-s.Keep), func(games []string) {
			count += len(games)
			s.hub.Reload(games)
			wait.Sleep(ctx, batchPause)
		})
		if count > 0 {
			s.Log.Info("pruned old games", "games", count)
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Warn("cannot prune old games", "error", err)
		}
		wait.Sleep(ctx, min(s.Keep, pruneInterval))
	}
}
