// Package referee plays the games that the server itself arranges, for tournaments
// and the ladder.
package referee

import (
	"cmp"
	"context"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

// checkInterval is how soon the end of a game is noticed if its room did not
// tell us, as when it came before we listened, or on another node.
const checkInterval = 2 * time.Second

// Store is where the games are kept.
type Store interface {
	LoadGame(ctx context.Context, id string) (game.Game, error)
}

// Hub is where the games are played.
type Hub interface {
	Begin(game game.Game) error
	Cancel(game string) error
}

// Referee begins games and awaits their ends. Its methods may be called concurrently.
type Referee struct {
	store   Store
	hub     Hub
	starts  *rate.Limiter
	endings sync.Map // by a game's id, the channel on which its end is awaited
}

// New returns a referee that lets so many games begin each second, or any number for 0.
func New(store Store, hub Hub, gamesPerSecond int) *Referee {
	return &Referee{store: store, hub: hub, starts: rate.NewLimiter(cmp.Or(rate.Limit(gamesPerSecond), rate.Inf), gamesPerSecond)}
}

// Draft returns the fixed fields of a public, compulsory game that has yet to be timed.
func Draft(seats protocol.Sides[game.Seat], slot game.Slot) game.Game {
	return game.Game{
		ID:     uuid.Must(uuid.NewV7()).String(), // ordered ids insert faster, and a public game needs no secret one
		Seats:  seats,
		Policy: game.Policy{Public: true, NoTakebacks: true, NoRematch: true, EarlyTie: true, Compulsory: true},
		Slot:   slot,
	}
}

// WithBudgets returns a draft that is timed by the sides' budgets.
func WithBudgets(g game.Game, x, o protocol.Budget) game.Game {
	g.Slot.Think = time.Duration(min(x.ThinkMs, o.ThinkMs)) * time.Millisecond
	g.Budgets, g.MoveTime = &protocol.Sides[protocol.Budget]{X: x, O: o}, g.Slot.Think+time.Duration(x.MarginMs)*time.Millisecond
	return g
}

// AwaitTurn waits until the rate of games allows one more, or ctx ends.
func (r *Referee) AwaitTurn(ctx context.Context) {
	wait.Sleep(ctx, r.starts.Reserve().Delay())
}

// Ended tells the referee that a game is over. It never waits.
func (r *Referee) Ended(g game.Game) {
	ending, awaited := r.endings.LoadAndDelete(g.ID)
	if awaited {
		ending.(chan game.Game) <- g
	}
}

// Watch is what may interrupt a game. The zero Watch lets it run to its end.
type Watch struct {
	Stopped, Paused <-chan struct{} // either cancels the game

	// Check is given the stored game every few seconds, and returns it as it then is.
	Check func(game.Game) (game.Game, error)
}

// Play begins a stored game, and returns it once it is over. If ctx ends first, the
// game goes on.
func (r *Referee) Play(ctx context.Context, g game.Game, w Watch) (game.Game, error) {
	ending := make(chan game.Game, 1)
	r.endings.Store(g.ID, ending)
	defer r.endings.Delete(g.ID)

	err := r.hub.Begin(g)
	for err == nil && !g.Status.Over() {
		select {
		case g = <-ending:
		case <-ctx.Done():
			err = ctx.Err()
		case <-w.Stopped:
			g, err = r.Cancel(ctx, g)
		case <-w.Paused:
			g, err = r.Cancel(ctx, g)
		case <-time.After(checkInterval):
			g, err = r.store.LoadGame(ctx, g.ID)
			if err == nil && w.Check != nil {
				g, err = w.Check(g)
			}
		}
	}
	return g, err
}

// Cancel returns the game as it ended, which may have been with a result.
func (r *Referee) Cancel(ctx context.Context, g game.Game) (game.Game, error) {
	if err := r.hub.Cancel(g.ID); err != nil {
		return g, err
	}
	return r.store.LoadGame(ctx, g.ID)
}
