package director

import (
	"context"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/referee"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// play plays a slot to its result, going on with g if that is its stored game.
// It returns a game without a result if the tournament is stopped, or ctx ends, before that.
func (r *run) play(ctx context.Context, s tournament.Slot, opening []rules.Cell, g game.Game) game.Game {
	for first := true; !hasResult(g) && (first || r.active(ctx)); {
		r.retry(ctx, func() (err error) {
			again := !first
			if again { // a save that failed may have taken effect
				g, err = r.storedAt(ctx, s)
			}
			first = false
			if err == nil && g.ID == "" {
				r.awaitTurnToStart(ctx, s)
			}
			if err == nil && g.ID == "" && r.active(ctx) {
				g, err = r.create(ctx, s, opening, again)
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
		r.Referee.AwaitTurn(ctx)
	}
}

// create saves a slot's game. again says that it is not the first try, as after a cancelled game.
func (r *run) create(ctx context.Context, s tournament.Slot, opening []rules.Cell, again bool) (game.Game, error) {
	present := r.attendance.Load()
	if again && r.report.Settings.Open { // the deletion of a player cancels their game
		roster, err := r.Store.Roster(ctx, r.id)
		if err != nil {
			return game.Game{}, err
		}
		present = &attendance{roster: roster, withdrawn: r.report.Settings.WithRoster(roster).Withdrawn}
	}
	g, err := game.Start(r.draft(s), r.report.Settings.Variant, opening, time.Now())
	if err != nil {
		return g, err
	}
	if loser, detail := present.walkover(s); loser != rules.Empty {
		g = g.Forfeited(loser, detail)
	}
	return g, r.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
}

// draft returns the fixed fields and the seats of a slot's game.
func (r *run) draft(s tournament.Slot) game.Game {
	settings := r.report.Settings
	g := referee.Draft(protocol.Sides[game.Seat]{X: r.seat(s.X), O: r.seat(s.O)}, r.report.GameSlot(s))
	g.Policy.Public, g.Policy.Pace = settings.Listed(), time.Duration(settings.PaceMs)*time.Millisecond
	if settings.Open {
		g.ID, g.Clock, g.Policy.FirstMoveTime = uuid.NewString(), settings.ClockOf(s), tournament.FirstMoveTime
		return g
	}
	return referee.WithBudgets(g, r.budget(s.X), r.budget(s.O))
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
	return r.Referee.Play(ctx, g, referee.Watch{
		Stopped: r.stopping.Done(), Paused: r.pause.Load().begun,
		Check: func(g game.Game) (game.Game, error) { return r.check(ctx, s, g) },
	})
}

// check acts if a game is slow to get under way.
func (r *run) check(ctx context.Context, s tournament.Slot, g game.Game) (game.Game, error) {
	if loser, _ := r.attendance.Load().walkover(s); loser != rules.Empty && g.Status == protocol.Waiting {
		return r.Referee.Cancel(ctx, g) // the slot's next game is the walkover
	}
	if r.report.Settings.Open && g.Status == protocol.Play && !g.Underway {
		return g, r.Hub.Begin(g) // a person's socket may have missed it
	}
	return g, nil
}

func hasResult(g game.Game) bool {
	return g.Status == protocol.Win || g.Status == protocol.Tie
}
