package director

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// checkInterval is how soon the end of a game is noticed if its room did not
// tell us, as when it came before we listened.
const checkInterval = 2 * time.Second

// Ended tells the director that a game is over. It never waits.
func (d *Director) Ended(g game.Game) {
	ending, awaited := d.endings.LoadAndDelete(g.ID)
	if awaited {
		ending.(chan game.Game) <- g
	}
}

// play plays a slot to its result, going on with g if that is its stored game.
// It returns a game without a result if the tournament is stopped, or ctx ends, before that.
func (r *run) play(ctx context.Context, s tournament.Slot, opening []rules.Cell, g game.Game) game.Game {
	for first := true; !hasResult(g) && (first || r.active(ctx)); {
		r.retry(ctx, func() (err error) {
			if !first { // a save that failed may have taken effect
				g, err = r.storedAt(ctx, s)
			}
			first = false
			if err == nil && g.ID == "" {
				r.awaitTurnToStart(ctx, s)
			}
			if err == nil && g.ID == "" && r.active(ctx) {
				g, err = r.create(ctx, s, opening)
			}
			if err == nil && g.ID != "" && !hasResult(g) {
				g, err = r.await(ctx, s, g)
			}
			return err
		})
	}
	return g
}

func (r *run) active(ctx context.Context) bool {
	return r.stopping.Err() == nil && ctx.Err() == nil
}

func (r *run) storedAt(ctx context.Context, s tournament.Slot) (game.Game, error) {
	games, err := r.Store.GamesBySlot(ctx, r.id, s.Number, 1)
	if err != nil || len(games) == 0 || games[0].Slot.Number != s.Number {
		return game.Game{}, err
	}
	return games[0], nil
}

// awaitTurnToStart waits for the end of any pause, and for the server's rate of games between bots.
func (r *run) awaitTurnToStart(ctx context.Context, s tournament.Slot) {
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	defer context.AfterFunc(r.stopping, cancel)()
	if p := r.pause.Load(); p.active() {
		select {
		case <-p.ended:
		case <-ctx.Done():
		}
	}
	if r.limitsFor(r.report.Maker).GamesPerSecond > 0 && r.seat(s.X).Player.Bot && r.seat(s.O).Player.Bot {
		wait.Sleep(ctx, r.starts.Reserve().Delay())
	}
}

func (r *run) create(ctx context.Context, s tournament.Slot, opening []rules.Cell) (game.Game, error) {
	g, err := game.Start(r.draft(s), r.report.Settings.Variant, opening, time.Now())
	if err != nil {
		return g, err
	}
	if loser, detail := r.attendance.Load().walkover(s); loser != rules.Empty {
		g = g.Forfeited(loser, detail)
	}
	return g, r.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
}

// draft returns the fixed fields and the seats of a slot's game.
func (r *run) draft(s tournament.Slot) game.Game {
	settings := r.report.Settings
	g := game.Game{
		ID:    uuid.Must(uuid.NewV7()).String(), // ordered ids insert faster, and a public game needs no secret one
		Seats: protocol.Sides[game.Seat]{X: r.seat(s.X), O: r.seat(s.O)},
		Policy: game.Policy{
			Public: settings.Listed(), NoTakebacks: true, NoRematch: true, EarlyTie: true, Compulsory: true,
			Pace: time.Duration(settings.PaceMs) * time.Millisecond,
		},
		Slot: r.report.GameSlot(s),
	}
	if settings.Open {
		g.ID, g.Clock, g.Policy.FirstMoveTime = uuid.NewString(), settings.ClockOf(s), tournament.FirstMoveTime
		return g
	}
	x, o := r.budget(s.X), r.budget(s.O)
	g.Slot.Think = time.Duration(min(x.ThinkMs, o.ThinkMs)) * time.Millisecond
	g.Budgets, g.MoveTime = &protocol.Sides[protocol.Budget]{X: x, O: o}, g.Slot.Think+time.Duration(x.MarginMs)*time.Millisecond
	return g
}

func (r *run) seat(entrant int) game.Seat {
	if r.report.Settings.Open {
		return r.seatOf(r.attendance.Load().roster[entrant].Player)
	}
	return r.seats[entrant]
}

func (r *run) budget(entrant int) protocol.Budget {
	settings := r.report.Settings
	budget := settings.Budget(settings.Entrants[entrant])
	budget.SelfTimed = r.seats[entrant].House || slices.Contains(settings.Hosted, entrant)
	return budget
}

// await begins a game, and returns it once it is over.
func (r *run) await(ctx context.Context, s tournament.Slot, g game.Game) (game.Game, error) {
	ending := make(chan game.Game, 1)
	r.endings.Store(g.ID, ending)
	defer r.endings.Delete(g.ID)

	paused := r.pause.Load().begun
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
			g, err = r.check(ctx, s, g.ID)
		}
	}
	return g, err
}

// check reads a game again, and acts if it is slow to get under way.
func (r *run) check(ctx context.Context, s tournament.Slot, id string) (game.Game, error) {
	g, err := r.Store.LoadGame(ctx, id)
	if err != nil {
		return g, err
	}
	if loser, _ := r.attendance.Load().walkover(s); loser != rules.Empty && g.Status == protocol.Waiting {
		return r.cancel(ctx, g) // the slot's next game is the walkover
	}
	if r.report.Settings.Open && g.Status == protocol.Play && !g.Underway {
		return g, r.Hub.Begin(g) // a person's socket may have missed it
	}
	return g, nil
}

// cancel returns the game as it ended, which may have been with a result.
func (r *run) cancel(ctx context.Context, g game.Game) (game.Game, error) {
	if err := r.Hub.Cancel(g.ID); err != nil {
		return g, err
	}
	return r.Store.LoadGame(ctx, g.ID)
}

func hasResult(g game.Game) bool {
	return g.Status == protocol.Win || g.Status == protocol.Tie
}
