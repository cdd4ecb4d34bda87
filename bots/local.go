package bots

import (
	"context"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// StrategyFunc makes a function a [Strategy].
type StrategyFunc func(ctx context.Context, position Position) (rules.Cell, error)

// Move calls f.
func (f StrategyFunc) Move(ctx context.Context, position Position) (rules.Cell, error) {
	return f(ctx, position)
}

// Result is how a game ended.
type Result struct {
	Game   rules.Game   // the last position
	Moves  []rules.Cell // from X's first
	Winner rules.Mark   // Empty for a tie
	Reason protocol.Reason
	Detail string // why a side forfeited
}

// Finisher is a [Strategy] that wants to know how its games end.
type Finisher interface {
	Strategy

	// Finished is called once for each side that it played in a game that was won or tied. It
	// may be called during a Move of another game, and [Play] handles no event until it returns.
	Finished(side rules.Mark, result Result)
}

func tell(strategy Strategy, side rules.Mark, result Result) {
	if finisher, ok := strategy.(Finisher); ok {
		finisher.Finished(side, result)
	}
}

// PlayLocal plays one game between two strategies, with no server and no clock, after the
// moves of an opening. An error or an illegal move from a strategy forfeits the game.
// PlayLocal itself fails only for an impossible board or opening, or if ctx ends.
func PlayLocal(ctx context.Context, v rules.Variant, x, o Strategy, opening ...rules.Cell) (Result, error) {
	game, err := rules.New(v)
	if err != nil {
		return Result{}, err
	}
	for i, move := range opening {
		game, err = game.Play(move)
		if err != nil {
			return Result{}, fmt.Errorf("move %d of the opening: %w", i+1, err)
		}
	}
	result, err := playOut(ctx, protocol.Sides[Strategy]{X: x, O: o}, Position{Game: game, Moves: slices.Clone(opening)})
	if err == nil {
		tell(x, rules.X, result)
		tell(o, rules.O, result)
	}
	return result, err
}

func playOut(ctx context.Context, sides protocol.Sides[Strategy], p Position) (Result, error) {
	for p.Game.Status() == rules.Play {
		move, err := legalMove(ctx, sides.Of(p.Game.Turn()), p)
		if ctx.Err() != nil {
			return Result{}, ctx.Err()
		}
		if err != nil {
			return Result{p.Game, p.Moves, p.Game.Turn().Other(), protocol.ReasonForfeit, detailOf(err)}, nil
		}
		p.Game, _ = p.Game.Play(move)
		p.Moves = append(p.Moves, move)
	}
	if p.Game.Status() == rules.Tie {
		return Result{Game: p.Game, Moves: p.Moves, Reason: protocol.ReasonFull}, nil
	}
	return Result{Game: p.Game, Moves: p.Moves, Winner: p.Game.Winner(), Reason: protocol.ReasonLine}, nil
}
