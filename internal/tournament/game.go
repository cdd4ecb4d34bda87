package tournament

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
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
func (d *Director) Ended(game room.Game) {
	if ending, awaited := d.endings.LoadAndDelete(game.ID); awaited {
		ending.(chan room.Game) <- game
	}
}

// play sees a slot through to its result, going on with its game if it has one.
// It returns nil if the tournament is stopped, or ctx ends, before that.
func (r *run) play(ctx context.Context, s slot, opening []rules.Cell, game room.Game) (result *outcome) {
	for first := true; result == nil && (first || r.wanted(ctx)); {
		r.persist(ctx, func() (err error) {
			if !first { // a save that failed may have taken effect
				game, err = r.storedAt(ctx, s)
			}
			first = false
			if err == nil && game.ID == "" && r.mayStart(ctx) {
				game, err = r.create(ctx, s, opening)
			}
			if err == nil && game.ID != "" {
				game, err = r.await(ctx, game)
			}
			return err
		})
		result = outcomeOf(s, game)
	}
	return result
}

func (r *run) wanted(ctx context.Context) bool {
	return r.stopping.Err() == nil && ctx.Err() == nil
}

func (r *run) storedAt(ctx context.Context, s slot) (room.Game, error) {
	games, err := r.Store.GamesBySlot(ctx, r.id, s.number, 1)
	if err != nil || len(games) == 0 || games[0].Slot.Number != s.number {
		return room.Game{}, err
	}
	return games[0], nil
}

// mayStart waits for the server's rate of games.
func (r *run) mayStart(ctx context.Context) bool {
	if r.limitsFor(r.report.Maker).GamesPerSecond > 0 {
		select {
		case <-time.After(r.starts.Reserve().Delay()):
		case <-r.stopping.Done():
		case <-ctx.Done():
		}
	}
	return r.wanted(ctx)
}

func (r *run) create(ctx context.Context, s slot, opening []rules.Cell) (room.Game, error) {
	settings := r.report.Settings
	pace := time.Duration(settings.PaceMs) * time.Millisecond
	game, err := room.Start(room.Game{
		ID:       uuid.Must(uuid.NewV7()).String(), // in order, which spares the index; the game is public anyway
		Public:   true,
		Seats:    protocol.Sides[room.Seat]{X: r.seats[s.x], O: r.seats[s.o]},
		Pace:     pace,
		MoveTime: max(pace, settings.think()) + overrun,
		Slot: room.Slot{
			Tournament: r.id, Number: s.number, Round: s.round, Think: settings.think(),
			Seed: settings.chance(forBots, s.number).Int64(),
		},
	}, settings.Variant, opening, time.Now())
	if err != nil {
		return game, err
	}
	return game, r.Store.SaveGames(ctx, game)
}

// await gets a game under way, and returns it once it is over.
func (r *run) await(ctx context.Context, game room.Game) (room.Game, error) {
	ending := make(chan room.Game, 1)
	r.endings.Store(game.ID, ending)
	defer r.endings.Delete(game.ID)

	err := r.Hub.Begin(game)
	for err == nil && !game.Status.Over() {
		select {
		case game = <-ending:
		case <-ctx.Done():
			err = ctx.Err()
		case <-r.stopping.Done():
			if err = r.Hub.CallOff(game.ID); err == nil {
				game, err = r.Store.LoadGame(ctx, game.ID)
			}
		case <-time.After(checkInterval):
			game, err = r.Store.LoadGame(ctx, game.ID)
		}
	}
	return game, err
}

// outcomeOf returns nil for a game without a result.
func outcomeOf(s slot, game room.Game) *outcome {
	if game.Status != protocol.Win && game.Status != protocol.Tie {
		return nil
	}
	return &outcome{s, game.Winner, game.Reason, game.Detail}
}

// storedGames reads the games that a tournament had before this run, a page at a
// time. It is always ahead of the slots being played, so it never sees their games.
type storedGames struct {
	store      Store
	tournament string
	page       []room.Game
	lastPage   bool
}

// take returns a slot's game, or the zero Game. Slots are asked for in order.
func (s *storedGames) take(ctx context.Context, number int) (game room.Game, err error) {
	if len(s.page) == 0 && !s.lastPage {
		if s.page, err = s.store.GamesBySlot(ctx, s.tournament, number, storedPage); err != nil {
			return game, err
		}
		s.lastPage = len(s.page) < storedPage
	}
	if len(s.page) > 0 && s.page[0].Slot.Number == number {
		game, s.page = s.page[0], s.page[1:]
	}
	return game, nil
}

func (s *storedGames) exhausted() bool {
	return s.lastPage && len(s.page) == 0
}
