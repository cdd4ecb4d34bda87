package runner

import (
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/referee"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxAttempts at one game outlast a change of node, and keep a damaged game from holding its bots for ever.
const maxAttempts = 60

// play returns those of a pair's games that count, going on with any that are stored.
// They are of no use if ctx has ended.
func (r *Runner) play(ctx context.Context, p ladder.Pair, versions [2]ladder.Version) (games []game.Game) {
	var opening []rules.Cell
	for i := range 2 {
		sides := protocol.Sides[ladder.Version]{X: versions[i], O: versions[1-i]}
		g, err := r.playSlot(ctx, p.Slot(i), sides, opening)
		for attempt := 1; err != nil && attempt < maxAttempts && !errors.Is(err, tournament.ErrDamaged) && wait.Sleep(ctx, retryInterval); attempt++ {
			g, err = r.playSlot(ctx, p.Slot(i), sides, opening)
		}
		if err != nil && ctx.Err() == nil {
			r.Log.Warn("a game of the ladder is given up", "slot", p.Slot(i), "error", err)
		}
		if err != nil || g.Status != protocol.Win && g.Status != protocol.Tie || r.anyReplaced(ctx, sides) {
			break
		}
		games, opening = append(games, g), g.Moves[:g.OpeningMoves]
		if !ladder.Rated(&g) {
			break
		}
	}
	return games
}

// playSlot returns a slot's game once it is over, or no game if a bot left before it began.
// With no opening, it draws one.
func (r *Runner) playSlot(ctx context.Context, slot int, sides protocol.Sides[ladder.Version], opening []rules.Cell) (g game.Game, err error) {
	stored, err := r.Store.GamesBySlot(ctx, protocol.LadderTournament, slot, 1)
	if err != nil {
		return g, err
	}
	if len(stored) > 0 && stored[0].Slot.Number == slot {
		return r.Referee.Play(ctx, stored[0], referee.Watch{})
	}
	if opening == nil {
		opening = r.drawOpening(ctx, sides.X.Board)
	}
	r.Referee.AwaitTurn(ctx)
	if guests, _ := r.Guests(ctx); ctx.Err() != nil || len(guests) == 0 || !isOn(sides.X, guests) || !isOn(sides.O, guests) {
		return g, ctx.Err()
	}
	g, err = game.Start(draft(slot, sides), sides.X.Board, opening, time.Now())
	if err == nil {
		err = r.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
	}
	if err != nil {
		return g, err
	}
	return r.Referee.Play(ctx, g, referee.Watch{})
}

func draft(slot int, sides protocol.Sides[ladder.Version]) game.Game {
	seat := func(v ladder.Version) game.Seat { return game.Seat{Player: v.Player, House: v.House, Taken: v.House} }
	budget := func(v ladder.Version) protocol.Budget {
		return protocol.Budget{ThinkMs: ladder.ThinkMs, MarginMs: ladder.MarginMs, SelfTimed: v.House}
	}
	g := referee.Draft(
		protocol.Sides[game.Seat]{X: seat(sides.X), O: seat(sides.O)},
		game.Slot{Tournament: protocol.LadderTournament, Number: slot, Seed: rand.Int64()})
	return referee.WithBudgets(g, budget(sides.X), budget(sides.O))
}

// drawOpening returns a fair one, unless ctx ends.
func (r *Runner) drawOpening(ctx context.Context, board rules.Variant) []rules.Cell {
	select {
	case r.drawing <- struct{}{}:
		defer func() { <-r.drawing }()
	case <-ctx.Done():
		return nil
	}
	settings, _ := tournament.Settings{Variant: board, Entrants: []string{"x", "o"}}.Completed() // these are valid
	return tournament.NewOpenings(settings, nil, r.WithCore).Draw(ctx, 0)
}

func isOn(v ladder.Version, guests map[string]ladder.Entrant) bool {
	return v.House || guests[v.Player.ID].Version == v.Name
}

// anyReplaced reports whether a side is now connected as another version, or without the
// ladder. That program may have finished the game, which then says nothing of this one.
func (r *Runner) anyReplaced(ctx context.Context, sides protocol.Sides[ladder.Version]) bool {
	guests, all := r.Guests(ctx)
	return slices.ContainsFunc([]ladder.Version{sides.X, sides.O}, func(v ladder.Version) bool {
		if _, entered := guests[v.Player.ID]; entered || v.House || !all {
			return entered && !isOn(v, guests)
		}
		connected, _ := r.Hub.ConnectedBots(ctx)
		return slices.ContainsFunc(connected, func(bot protocol.Player) bool { return bot.ID == v.Player.ID })
	})
}
