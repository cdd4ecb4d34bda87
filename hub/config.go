package hub

import (
	"context"
	"log/slog"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// Config is what a hub is built from. Every field is required but HouseBots,
// Limits, NoChat and those of a cluster.
type Config struct {
	Store     Store
	HouseBots []HouseBot
	Limits    Limits
	Observer  Observer
	Log       *slog.Logger
	NoChat    bool

	// Both or neither.
	Cluster room.Cluster
	Peers   Peers
}

// Store keeps games and finds them. Its methods may be called concurrently.
type Store interface {
	room.Store

	// FindGames returns the ids of the games that match, newest first.
	FindGames(ctx context.Context, filter Filter) ([]string, error)

	// Strength returns a player's rating on a variant, or a newcomer's.
	Strength(ctx context.Context, player string, variant rules.Variant) (Strength, error)
}

// Strength is a rating, and how far off it may be.
type Strength struct {
	Rating, Deviation float64
}

// Filter selects games. Exactly one kind of selection is set, and all but Key
// select unfinished games only.
type Filter struct {
	Player       string    // made by this player, or with them seated
	Key          string    // with Player: the game that they made with this key
	Invited      string    // with a seat held for this bot
	BetweenHouse bool      // with a house bot on both sides, outside tournaments
	DueBy        time.Time // whose WakeAt is no later than this
}

// HouseBot is a bot that the server runs itself.
type HouseBot struct {
	Player protocol.Player

	// Play plays on a connection until ctx ends. It is called for each of the
	// bot's games whose room is awake, and again if it returns early.
	Play func(ctx context.Context, client *Client, slot room.Slot) error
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
