package tournament

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// overrun is how much longer than it was asked a bot may take for a move. It
	// covers a slow network and the start of a process.
	overrun = 10 * time.Second

	// checkInterval is how soon the end of a game is noticed if its room did not
	// tell us, as when it came before we listened.
	checkInterval = 2 * time.Second

	storedPage = 256
)

// Ended tells the director that a game is over. It never waits.
func (d *Director) Ended(g game.Game) {
	if ending, awaited := d.endings.LoadAndDelete(g.ID); awaited {
		ending.(chan game.Game) <- g
	}
}

// play sees a slot through to its result, going on with its game if it has one.
// It returns nil if the tournament is stopped, or ctx ends, before that.
func (r *run) play(ctx context.Context, s slot, opening []rules.Cell, g game.Game) (result *outcome) {
	for first := true; result == nil && (first || r.wanted(ctx)); {
		r.persist(ctx, func() (err error) {
			if !first { // a save that failed may have taken effect
				g, err = r.storedAt(ctx, s)
			}
			first = false
			if err == nil && g.ID == "" && r.mayStart(ctx) {
				g, err = r.create(ctx, s, opening)
			}
			if err == nil && g.ID != "" {
				g, err = r.await(ctx, g)
			}
			return err
		})
		result = outcomeOf(s, g)
	}
	return result
}

func (r *run) wanted(ctx context.Context) bool {
	return r.stopping.Err() == nil && ctx.Err() == nil
}

func (r *run) storedAt(ctx context.Context, s slot) (game.Game, error) {
	games, err := r.Store.GamesBySlot(ctx, r.id, s.number, 1)
	if err != nil || len(games) == 0 || games[0].Slot.Number != s.number {
		return game.Game{}, err
	}
	return games[0], nil
}

// mayStart waits for the end of any pause, and for the server's rate of games.
func (r *run) mayStart(ctx context.Context) bool {
	_, unpaused := r.pause.channels()
	select {
	case <-unpaused:
	case <-r.stopping.Done():
	case <-ctx.Done():
	}
	if r.limitsFor(r.report.Maker).GamesPerSecond > 0 {
		select {
		case <-time.After(r.starts.Reserve().Delay()):
		case <-r.stopping.Done():
		case <-ctx.Done():
		}
	}
	return r.wanted(ctx)
}

func (r *run) create(ctx context.Context, s slot, opening []rules.Cell) (game.Game, error) {
	settings := r.report.Settings
	pace := time.Duration(settings.PaceMs) * time.Millisecond
	g, err := game.Start(game.Game{
		ID:       uuid.Must(uuid.NewV7()).String(), // in order, which spares the index; the game is public anyway
		Seats:    protocol.Sides[game.Seat]{X: r.seats[s.x], O: r.seats[s.o]},
		Policy:   game.Policy{Public: true, NoTakebacks: true, NoRematch: true, Compulsory: true, Pace: pace},
		MoveTime: max(pace, settings.think()) + overrun,
		Slot: game.Slot{
			Tournament: r.id, Number: s.number, Round: s.round, Think: settings.think(),
			Seed: settings.chance(forBots, s.number).Int64(),
		},
	}, settings.Variant, opening, time.Now())
	if err != nil {
		return g, err
	}
	return g, r.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
}

// await gets a game under way, and returns it once it is over.
func (r *run) await(ctx context.Context, g game.Game) (game.Game, error) {
	ending := make(chan game.Game, 1)
	r.endings.Store(g.ID, ending)
	defer r.endings.Delete(g.ID)

	paused, _ := r.pause.channels()
	err := r.Hub.Begin(g)
	for err == nil && !g.Status.Over() {
		select {
		case g = <-ending:
		case <-ctx.Done():
			err = ctx.Err()
		case <-r.stopping.Done():
			g, err = r.cancel(ctx, g)
		case <-paused:
			g, err = r.cancel(ctx, g)
		case <-time.After(checkInterval):
			g, err = r.Store.LoadGame(ctx, g.ID)
		}
	}
	return g, err
}

// cancel returns the game as it ended, which may have been with a result.
func (r *run) cancel(ctx context.Context, g game.Game) (game.Game, error) {
	if err := r.Hub.Cancel(g.ID); err != nil {
		return g, err
	}
	return r.Store.LoadGame(ctx, g.ID)
}

// outcomeOf returns nil for a game without a result.
func outcomeOf(s slot, g game.Game) *outcome {
	if g.Status != protocol.Win && g.Status != protocol.Tie {
		return nil
	}
	return &outcome{s, g.Winner, g.Reason, g.Detail}
}

// storedGames reads the games that a tournament had before this run, a page at a
// time. It is always ahead of the slots being played, so it never sees their games.
type storedGames struct {
	store      Store
	tournament string
	page       []game.Game
	lastPage   bool
}

// take returns a slot's game, or the zero Game. Slots are asked for in order.
func (s *storedGames) take(ctx context.Context, number int) (g game.Game, err error) {
	if len(s.page) == 0 && !s.lastPage {
		if s.page, err = s.store.GamesBySlot(ctx, s.tournament, number, storedPage); err != nil {
			return g, err
		}
		s.lastPage = len(s.page) < storedPage
	}
	if len(s.page) > 0 && s.page[0].Slot.Number == number {
		g, s.page = s.page[0], s.page[1:]
	}
	return g, nil
}

func (s *storedGames) exhausted() bool {
	return s.lastPage && len(s.page) == 0
}
