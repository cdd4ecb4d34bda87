package store

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

// CreateLink returns a code, such as "K7QM-2XWD", that is good for one token.
// It voids the player's earlier code.
func (s *Store) CreateLink(ctx context.Context, player string) (string, error) {
	code, now := account.NewLinkCode(), time.Now()
	err := s.submit(ctx, func(tx *sqldb.Tx) error {
		if err := tx.Run(`DELETE FROM links WHERE expires_at <= $1`, now.UnixMilli()); err != nil {
			return err
		}
		return tx.Run(`INSERT INTO links (hash, player, expires_at) VALUES ($1, $2, $3)
			ON CONFLICT (player) DO UPDATE SET hash = $1, expires_at = $3`, account.HashLinkCode(code).Bytes(), player, now.Add(account.LinkLifetime).UnixMilli())
	})
	return code, err
}

// UseLink exchanges a code for a new token for its player, or is account.ErrUnknownCode
// or account.ErrBanned.
func (s *Store) UseLink(ctx context.Context, code string) (player protocol.Player, token string, err error) {
	hash, now := account.HashLinkCode(code).Bytes(), time.Now().UnixMilli()
	player, err = s.signIn(ctx, account.ErrUnknownCode, `SELECT player FROM links WHERE hash = $1 AND expires_at > $2`, hash, now)
	if err != nil {
		return player, "", err
	}
	token = account.NewToken()
	err = s.write(ctx, exec(`DELETE FROM links WHERE hash = $1`, hash), exec(insertToken, hashOf(token), player.ID, now))
	if errors.Is(err, sqldb.ErrUnchanged) { // someone else used it first
		err = account.ErrUnknownCode
	}
	return player, token, err
}
