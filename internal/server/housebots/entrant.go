package housebots

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/rules"
)

// entrant is a house bot in a tournament. Its time starts once it has a core, and it borrows no
// other, so its strength does not depend on what else the server does.
type entrant struct {
	name string
	slot game.Slot
	pool *searchpool.Pool
}

func (e entrant) Move(ctx context.Context, position bots.Position) (cell rules.Cell, err error) {
	budget := cmp.Or(position.Budget, &bots.Budget{Think: e.slot.Think})
	strategy, err := bots.House(e.name, bots.Options{Seed: uint64(e.slot.Seed), Think: budget.Think})
	if err != nil {
		return cell, err
	}
	if slices.Contains(instantBots, e.name) {
		return strategy.Move(ctx, position)
	}
	waiting := bots.WithoutDeadline(ctx)
	thought := e.pool.WithCore(waiting, func() {
		thinking, cancel := bots.StartThinking(waiting)
		defer cancel()
		cell, err = strategy.Move(thinking, position)
	})
	if !thought {
		return cell, waiting.Err()
	}
	return cell, err
}
