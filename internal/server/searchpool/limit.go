package searchpool

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// Limit returns a strategy that searches only while it has a core, and answers within
// HouseThink. On a busy server it plays more weakly, but no later. A [bots.Swapper] stays one.
func (p *Pool) Limit(strategy bots.Strategy) bots.Strategy {
	moves := bots.StrategyFunc(func(ctx context.Context, position bots.Position) (rules.Cell, error) {
		return ask(ctx, p, strategy.Move, position)
	})
	if swapper, ok := strategy.(bots.Swapper); ok {
		return limitedSwapper{moves, swapper, p}
	}
	return moves
}

type limitedSwapper struct {
	bots.Strategy
	swapper bots.Swapper
	pool    *Pool
}

func (l limitedSwapper) FirstMove(ctx context.Context, position bots.Position) (rules.Cell, error) {
	return ask(ctx, l.pool, l.swapper.FirstMove, position)
}

func (l limitedSwapper) Swaps(ctx context.Context, position bots.Position) (bool, error) {
	return ask(ctx, l.pool, l.swapper.Swaps, position)
}

// ask calls think with a core, for its fair share of HouseThink.
func ask[T any](ctx context.Context, p *Pool, think func(context.Context, bots.Position) (T, error), position bots.Position) (answer T, err error) {
	ctx, cancel := context.WithTimeout(ctx, HouseThink)
	defer cancel()
	thought := p.WithCore(ctx, func() {
		deadline, _ := ctx.Deadline()
		ctx, cancel := context.WithTimeout(ctx, p.fairShare(time.Until(deadline)))
		defer cancel()
		answer, err = think(ctx, position)
	})
	if !thought {
		return think(ctx, position) // ctx has ended, so it does not search
	}
	return answer, err
}
