package store

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

// HouseBot returns the house bot of this name, whom it saves the first time.
// It has no token, so nobody else can play as it.
//
// A client's bot may have taken the name before it was reserved. That bot keeps it, and the
// house's has [account.HousePrefix] before it, for good.
func (s *Store) HouseBot(ctx context.Context, name string) (protocol.Player, error) {
	prefixed := account.HouseBot(account.HousePrefix + name)
	if saved, err := s.Player(ctx, prefixed.ID); !errors.Is(err, account.ErrNotFound) {
		return saved, err
	}
	bot, err := s.saveHouseBot(ctx, account.HouseBot(name))
	if errors.Is(err, account.ErrNameTaken) {
		return s.saveHouseBot(ctx, prefixed)
	}
	return bot, err
}

func (s *Store) saveHouseBot(ctx context.Context, bot protocol.Player) (protocol.Player, error) {
	err := s.write(ctx, exec(insertPlayer, bot.ID, bot.Name, true, time.Now().UnixMilli()))
	if errors.Is(err, sqldb.ErrUnchanged) { // it is saved already, or else its name is another's
		_, err = s.account(ctx, account.ErrNameTaken, `WHERE id = $1`, bot.ID)
	}
	return bot, err
}
