package store

import (
	"context"
	"database/sql"
	"encoding/json"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

// RatingChanges returns what a game did to each side's rating. Both are nil if it
// has changed none, or ended under a release that kept no record of that.
func (s *Store) RatingChanges(ctx context.Context, id string) (changes protocol.Sides[*account.RatingChange], err error) {
	found, err := query(ctx, s, func(rows *sql.Rows) (text string, err error) {
		err = rows.Scan(&text)
		return text, err
	}, `SELECT rating_changes FROM games WHERE id = $1 AND rating_changes <> ''`, id)
	if err == nil && len(found) > 0 {
		err = json.Unmarshal([]byte(found[0]), &changes)
	}
	return changes, err
}

func saveRatingChanges(tx *sqldb.Tx, g *game.Game, before, after protocol.Sides[account.Rating]) error {
	change := func(before, after account.Rating) account.RatingChange {
		return account.RatingChange{Before: account.Show(before.At(g.ChangedAt)), After: new(account.Show(after.Rating))}
	}
	text, _ := json.Marshal(protocol.Sides[account.RatingChange]{X: change(before.X, after.X), O: change(before.O, after.O)}) // it holds only numbers
	return tx.Change(`UPDATE games SET rating_changes = $2 WHERE id = $1`, g.ID, string(text))
}
