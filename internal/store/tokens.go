package store

import (
	"context"
	"database/sql"
	"errors"

	"github.com/tictactoe/tictactoe/internal/account"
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
	return s.revoke(ctx, player, token, func(tx *transaction) error {
		return tx.change(`DELETE FROM tokens WHERE hash = $1`, hashOf(token))
	})
}

// RevokeOtherTokens deletes a player's link code, and all their tokens but one.
// It is account.ErrUnknownToken if that one is gone, so that two devices cannot revoke
// each other.
func (s *Store) RevokeOtherTokens(ctx context.Context, player, kept string) error {
	return s.revoke(ctx, player, kept, func(tx *transaction) error {
		return tx.change(`DELETE FROM tokens WHERE player = $1 AND hash <> $2`, player, hashOf(kept))
	})
}

// revoke voids the link code and runs deleteTokens, if the player has the token. Unless that is errUnchanged,
// the player then appears in [Store.ChangedAfter]. A refusal fails no other write.
func (s *Store) revoke(ctx context.Context, player, token string, deleteTokens func(*transaction) error) error {
	err := s.submit(ctx, func(tx *transaction) error {
		if err := s.lockChanges(tx); err != nil {
			return err
		}
		found, err := tx.column(`SELECT player FROM tokens WHERE hash = $1 AND player = $2`, hashOf(token), player)
		if err != nil {
			return err
		}
		if len(found) == 0 {
			return errUnchanged
		}
		if err := tx.run(`DELETE FROM links WHERE player = $1`, player); err != nil {
			return err
		}
		err = deleteTokens(tx)
		if errors.Is(err, errUnchanged) {
			return nil
		}
		if err != nil {
			return err
		}
		return tx.run(`UPDATE players SET moderated = (SELECT coalesce(max(moderated), 0) + 1 FROM players WHERE moderated IS NOT NULL)
			WHERE id = $1`, player)
	})
	if errors.Is(err, errUnchanged) {
		return account.ErrUnknownToken
	}
	return err
}

// lockChanges keeps the numbers of changes to players in the order of their commits.
// The same commit may rate a game, so that lock comes first, or two nodes could deadlock.
func (s *Store) lockChanges(tx *transaction) error {
	if err := s.lockRatings(tx); err != nil || !s.postgres {
		return err
	}
	return tx.run(`SELECT pg_advisory_xact_lock($1)`, moderationLock)
}
