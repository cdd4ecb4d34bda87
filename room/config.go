package room

import (
	"context"
	"log/slog"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/pause"
	"github.com/tictactoe/tictactoe/protocol"
)

// Config is what all the rooms of a server share. Every field is required but Attended.
type Config struct {
	Store    Store
	Observer Observer
	Log      *slog.Logger

	// Pauses notices when the server has not run. Each inbox should then be interrupted.
	Pauses *pause.Detector

	// Loaded is called once a room has its game. It must not wait for the room.
	// ctx ends when the room does.
	Loaded func(ctx context.Context, inbox *Inbox, g game.Game)

	// Attended is written by the rooms.
	Attended AttendedGames

	lastWarning atomic.Int64 // in Unix seconds; an outage fails every room at once
}

// Store keeps games. Its methods may be called concurrently.
type Store interface {
	// LoadGame returns a game as it was last saved, or [game.ErrNotFound].
	LoadGame(ctx context.Context, id string) (game.Game, error)

	// SaveGames commits all of the changes or none. Each game must be new, or one
	// Seq ahead of its stored self; otherwise it is [game.ErrConflict]. After any
	// other error the changes may or may not have been committed. It must not keep the slice.
	SaveGames(ctx context.Context, changes ...game.Change) error

	// StartSaving is like SaveGames, but returns at once. It keeps the slice until it calls
	// then with the result, exactly once: on any goroutine, and perhaps before it returns.
	// It must not panic. The callback must not wait, or call the store.
	StartSaving(ctx context.Context, changes []game.Change, then func(error))

	// Ready returns nil if a save could be expected to work.
	Ready(ctx context.Context) error
}

// Observer hears of what has been saved and announced. Its methods are called
// concurrently, and must not wait.
type Observer interface {
	Moved(Move)
	Ended(game.Game)
}

// Move is who moved, and how long it took.
type Move struct {
	By      protocol.Player
	Thought time.Duration // from the start of the turn to the move's arrival
	Latency time.Duration // from there to its broadcast, but for the game's pace
}

// Ownership is this server's right to run a game.
type Ownership struct {
	Since time.Time   // timers that were running before this get a fresh start
	Held  func() bool // false once the right may have passed to another server
}
