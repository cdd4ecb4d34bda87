package store

import (
	"context"
	"errors"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	insertToken  = `INSERT INTO tokens (hash, player, created_at) VALUES ($1, $2, $3)`
	insertPlayer = `INSERT INTO players (id, name, bot, created_at) VALUES ($1, $2, $3, $4) ON CONFLICT DO NOTHING`
)

// CreatePlayer saves a new player and returns their token, of which the store
// keeps only a hash.
func (s *Store) CreatePlayer(ctx context.Context, name string, bot bool) (player protocol.Player, token string, err error) {
	player, token = protocol.Player{ID: uuid.NewString(), Name: name, Bot: bot}, account.NewToken()
	now := time.Now().UnixMilli()
	err = s.write(ctx,
		exec(insertPlayer, player.ID, name, bot, now),
		exec(insertToken, hashOf(token), player.ID, now))
	if errors.Is(err, sqldb.ErrUnchanged) {
		err = account.ErrNameTaken
	}
	return player, token, err
}

// Enrol returns a new token for the bot of this name, whom it saves if need be.
func (s *Store) Enrol(ctx context.Context, name string) (token string, err error) {
	_, token, err = s.CreatePlayer(ctx, name, true)
	if !errors.Is(err, account.ErrNameTaken) {
		return token, err
	}
	bot, err := s.Bot(ctx, name)
	if err != nil {
		return "", err
	}
	return token, s.write(ctx, exec(insertToken, hashOf(token), bot.ID, time.Now().UnixMilli()))
}

// Bot returns the bot with a name, or [account.ErrNotFound].
func (s *Store) Bot(ctx context.Context, name string) (protocol.Player, error) {
	found, err := s.account(ctx, account.ErrNotFound, `WHERE bot AND name = $1`, name)
	return found.Player, err
}

// PlayerByToken returns the player that a token belongs to, or account.ErrUnknownToken,
// or account.ErrBanned.
func (s *Store) PlayerByToken(ctx context.Context, token string) (protocol.Player, error) {
	return s.signIn(ctx, account.ErrUnknownToken, `SELECT player FROM tokens WHERE hash = $1`, hashOf(token))
}

// Player returns the player with an id, or [account.ErrNotFound].
func (s *Store) Player(ctx context.Context, id string) (protocol.Player, error) {
	found, err := s.account(ctx, account.ErrNotFound, `WHERE id = $1`, id)
	return found.Player, err
}

// signIn returns the player whose id a query finds, unless they are banned or deleted.
func (s *Store) signIn(ctx context.Context, ifNone error, find string, args ...any) (protocol.Player, error) {
	found, err := s.account(ctx, ifNone, `WHERE id = (`+find+`) AND NOT deleted`, args...)
	if found.Banned {
		return protocol.Player{}, account.ErrBanned
	}
	return found.Player, err
}

// Rename changes a player's name, in their past games too.
func (s *Store) Rename(ctx context.Context, player, name string) error {
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		if err := tx.Change(`UPDATE players SET name = $1 WHERE id = $2 AND NOT deleted`, name, player); err != nil {
			return err
		}
		return tx.Run(reviseEntered, player)
	})
}

func hashOf(token string) []byte {
	return account.HashToken(token).Bytes()
}
