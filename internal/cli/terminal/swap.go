package terminal

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	swapRule = `Swap rule: O may take over X's first move, so open with an even one.`
	noSwap   = "Sides can be swapped only once, right after the first move."
)

// swapState is how the swap rule stands in a local game.
type swapState int

const (
	noSwapRule swapState = iota
	swapOpen             // nobody has swapped
	swapUsed
)

// under returns the player with a bot that makes the choices of the swap rule, if it has any
// to make. Its move is then errSwap when it takes X's side.
func (p Player) under(swap swapState) Player {
	swapper, ok := p.Bot.(bots.Swapper)
	if !ok || swap != swapOpen {
		return p
	}
	p.Bot = bots.StrategyFunc(func(ctx context.Context, position bots.Position) (rules.Cell, error) {
		switch len(position.Moves) {
		case 0:
			return swapper.FirstMove(ctx, position)
		case 1:
			swaps, err := swapper.Swaps(ctx, position)
			if swaps {
				err = errSwap
			}
			if err != nil {
				return rules.Cell{}, err
			}
		}
		return swapper.Move(ctx, position)
	})
	return p
}

func isSwap(line string) bool {
	return strings.EqualFold(line, "swap")
}

func (s *Screen) explainSwap(opener string) {
	s.say(`Enter "swap" to take that X, and have %s move as O. Or just play on.`, opener)
}

func (s *Screen) saySwapped(chooser, opener string) {
	s.say("%s swaps sides, and is now %v. %s is %v, and moves next.", chooser, rules.X, opener, rules.O)
}
