package store

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

// pruneBatch is as many games as go in a commit, which moves must wait for.
const pruneBatch = 64

const (
	// A game ends before its rematch, and is deleted first, so no game links to a deleted rematch.
	findOldGames = `SELECT number FROM games WHERE NOT unfinished AND NOT matched AND tournament IS NULL
		AND created_at < $1 AND changed_at < $1 ORDER BY created_at LIMIT $2`

	findOldTournaments = `SELECT id FROM tournaments t WHERE status = 'FINISHED' AND created_at < $1
		AND EXISTS (SELECT 1 FROM games WHERE tournament = t.id)
		AND NOT EXISTS (SELECT 1 FROM games WHERE tournament = t.id AND changed_at >= $1) ORDER BY number`

	findGamesOfTournament = `SELECT number FROM games WHERE tournament = $1 AND unfinished = FALSE LIMIT $2`
)

// Prune deletes the unrated games that ended before a time. Those of a tournament
// go together, once it has finished and all are that old. After each commit it
// gives their ids to pruned, which may wait. Several nodes may prune at once.
func (s *Store) Prune(ctx context.Context, before time.Time, pruned func(games []string)) error {
	if err := s.deleteAll(ctx, findOldGames, before.UnixMilli(), pruned); err != nil {
		return err
	}
	tournaments, err := s.ids(LowPriority(ctx), findOldTournaments, before.UnixMilli())
	for i := 0; err == nil && i < len(tournaments); i++ {
		err = s.write(ctx, exec(`UPDATE tournaments SET pruned = TRUE, revision = revision + 1 WHERE id = $1`, tournaments[i]))
		if err == nil {
			err = s.deleteAll(ctx, findGamesOfTournament, tournaments[i], pruned)
		}
	}
	return err
}

// deleteAll deletes the games that find selects, a batch at a time.
func (s *Store) deleteAll(ctx context.Context, find string, arg any, pruned func([]string)) error {
	find += s.db.Clauses.SkipLocked // neither wait for another node, nor deadlock with it
	for ctx.Err() == nil {
		var games []string
		err := s.submit(ctx, func(tx *sqldb.Tx) (err error) {
			games, err = tx.Column(`DELETE FROM games WHERE number IN (`+find+`) RETURNING id`, arg, pruneBatch)
			return err
		})
		if err != nil || len(games) == 0 {
			return err
		}
		pruned(games)
	}
	return ctx.Err()
}
