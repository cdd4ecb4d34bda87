package hub

import (
	"context"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// Config is what a hub is built from. Every field is required but HouseBots, Limits
// and NoChat.
type Config struct {
	Store     Store
	Node      Node
	HouseBots []HouseBot
	Limits    Limits
	Observer  Observer
	Log       *slog.Logger
	NoChat    bool
}

// Store keeps games and finds them. Its methods may be called concurrently, and give
// lists of ids with the newest first.
type Store interface {
	room.Store

	// UnfinishedGames returns those that a player made or sits in.
	UnfinishedGames(ctx context.Context, player string) ([]string, error)

	// ChallengesTo returns the games with a seat held for a bot.
	ChallengesTo(ctx context.Context, bot string) ([]string, error)

	// HouseGames returns the unfinished games between two house bots that clients made.
	HouseGames(ctx context.Context) ([]string, error)

	// DueGames returns the unfinished games whose WakeAt has come.
	DueGames(ctx context.Context, now time.Time) ([]string, error)

	// GameByKey returns the game that a player made with a key, or [game.ErrNotFound].
	GameByKey(ctx context.Context, player, key string) (game.Game, error)

	// Strength returns a player's rating on a variant, or a newcomer's.
	Strength(ctx context.Context, player string, variant rules.Variant) (rating, deviation float64, err error)
}

// HouseBot is a bot that the server runs itself.
type HouseBot struct {
	Player protocol.Player

	// Play plays on a session until ctx ends. It is called for each of the bot's games
	// whose room is awake, and again if it returns early.
	Play func(ctx context.Context, session *Session, slot game.Slot) error
}

// Limits bounds what clients can ask for. A zero field is no bound.
type Limits struct {
	CommandsPerSecond int // on a connection, not counting moves
	CommandBurst      int
	Followed          int // games on a connection
	Unfinished        int // games that a player made or sits in
	CreatedPerMinute  int // games of a player
	ChatPerSecond     int // lines of a player
	ChatBurst         int
	BetweenHouse      int // unfinished games of two house bots, on the server
}

// Observer hears what happens, for metrics. Its methods are called
// concurrently, and must not wait.
type Observer interface {
	room.Observer
	RoomsAwake(count int)
	Refused(code protocol.Code)
}
