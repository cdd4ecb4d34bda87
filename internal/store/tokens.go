package store

import (
	"context"
	"database/sql"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

// TokenHashes returns a hash for each token that a player has.
func (s *Store) TokenHashes(ctx context.Context, player string) ([]account.TokenHash, error) {
	return query(ctx, s, func(rows *sql.Rows) (hash account.TokenHash, err error) {
		var stored []byte
		err = rows.Scan(&stored)
		copy(hash[:], stored)
		return hash, err
	}, `SELECT hash FROM tokens WHERE player = $1`, player)
}

// RevokeToken deletes a player's link code and one of their tokens, or is account.ErrUnknownToken.
func (s *Store) RevokeToken(ctx context.Context, player, token string) error {
	return s.revoke(ctx, player, token, func(tx *sqldb.Tx) error {
		return tx.Change(`DELETE FROM tokens WHERE hash = $1`, hashOf(token))
	})
}

// RevokeOtherTokens deletes a player's link code, and all their tokens but one.
// It is account.ErrUnknownToken if that one is gone, so that two devices cannot revoke
// each other.
func (s *Store) RevokeOtherTokens(ctx context.Context, player, kept string) error {
	return s.revoke(ctx, player, kept, func(tx *sqldb.Tx) error {
		return tx.Change(`DELETE FROM tokens WHERE player = $1 AND hash <> $2`, player, hashOf(kept))
	})
}

// revoke voids the link code and runs deleteTokens, if the player has the token. Unless that is sqldb.ErrUnchanged,
// the player then appears in [Store.ChangedAfter]. A refusal fails no other write.
func (s *Store) revoke(ctx context.Context, player, token string, deleteTokens func(*sqldb.Tx) error) error {
	err := s.submit(ctx, func(tx *sqldb.Tx) error {
		// The same commit may rate a game, so it takes both locks in order.
		for _, lock := range []sqldb.Lock{sqldb.Ratings, sqldb.PlayerChanges} {
			if err := s.db.Backend.Lock(tx, lock); err != nil {
				return err
			}
		}
		found, err := tx.Column(`SELECT player FROM tokens WHERE hash = $1 AND player = $2`, hashOf(token), player)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return sqldb.ErrUnchanged
		}
		if err := tx.Run(`DELETE FROM links WHERE player = $1`, player); err != nil {
			return err
		}
		err = deleteTokens(tx)
		if errors.Is(err, sqldb.ErrUnchanged) {
			return nil
		}
		if err != nil {
			return err
		}
		return tx.Run(numberChange, player)
	})
	if errors.Is(err, sqldb.ErrUnchanged) {
		return account.ErrUnknownToken
	}
	return err
}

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
