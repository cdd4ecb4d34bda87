package app

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	pruneInterval = 10 * time.Minute
	prunePause    = 20 * time.Millisecond // between batches, which leaves the writer to the moves
)

// prune deletes the games that are older than Keep, until ctx ends.
func (s *server) prune(ctx context.Context) {
	for more := s.Keep > 0; more; more = wait.Sleep(ctx, min(s.Keep, pruneInterval)) {
		count := 0
		err := s.store.Prune(ctx, time.Now().Add(-s.Keep), func(games []string) {
			count += len(games)
			s.hub.Reload(games)
			wait.Sleep(ctx, prunePause)
		})
		if count > 0 {
			s.Log.Info("pruned old games", "games", count)
		}
		if err != nil && ctx.Err() == nil {
			s.Log.Warn("cannot prune old games", "error", err)
		}
	}
}
