package bots

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// turn is what a bot must answer on a server.
type turn struct {
	Position
	game     string
	seq      int
	swapRule bool // the game has it, and nobody has swapped
}

// decide returns the strategy's move or swap, or a forfeit if it has no legal one.
func (t turn) decide(ctx context.Context, strategy Strategy) protocol.Command {
	if swapper, ok := strategy.(Swapper); ok && t.swapRule {
		switch len(t.Moves) {
		case 0:
			strategy = StrategyFunc(swapper.FirstMove)
		case 1:
			swaps, err := swapsInHalfTheTime(ctx, swapper, t.Position)
			if err != nil {
				return &protocol.Resign{Game: t.game, Detail: detailOf(err)}
			}
			if swaps {
				return &protocol.Swap{Game: t.game}
			}
		}
	}
	cell, err := legalMove(ctx, strategy, t.Position)
	if err != nil {
		return &protocol.Resign{Game: t.game, Detail: detailOf(err)}
	}
	return &protocol.Move{Game: t.game, Seq: t.seq, X: cell.X, Y: cell.Y}
}

// swapsInHalfTheTime leaves the rest for the move that follows if the answer is no.
func swapsInHalfTheTime(ctx context.Context, swapper Swapper, position Position) (bool, error) {
	if deadline, ok := ctx.Deadline(); ok {
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(deadline)/2)
		defer cancel()
	}
	return swapper.Swaps(ctx, position)
}
