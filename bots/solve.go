package bots

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// alwaysExact is the size of board that is solved whatever the budget.
const alwaysExact = 16

func isSmall(v rules.Variant) bool {
	return v.Width*v.Height <= alwaysExact
}

// Value is how a game ends for one side if both play their best.
type Value string

// The values. Any but Unknown has been proved.
const (
	Win     Value = "WIN"
	Tie     Value = "TIE"
	Loss    Value = "LOSS"
	Unknown Value = "UNKNOWN"
)

var values = map[search.Value]Value{search.Win: Win, search.Tie: Tie, search.Loss: Loss, search.Unknown: Unknown}

// Solution is what [Solve] finds.
type Solution struct {
	Value Value      // for the side to move
	Move  rules.Cell // that achieves it, or else the best that was found
}

// Proved returns the value of a variant's empty board for X, as far as the
// built-in proofs show it. It loads none of them.
func Proved(v rules.Variant) Value {
	empty, err := rules.New(v)
	if err != nil || isGomoku(empty) {
		return Unknown
	}
	switch p := proof.For(empty.Variant()); {
	case p == nil:
		return Unknown
	case p.Kind == proof.Win:
		return Win
	default:
		return Tie
	}
}

// Solve finds the best move of a game, and its value if the proofs or a search
// within the budget settle that. A board of up to 16 cells is always settled,
// unless ctx ends. The first use of a proof adds the time to load it, up to about
// 0.2 s. For a finished game it returns [rules.ErrGameOver].
func Solve(ctx context.Context, game rules.Game, options Options) (Solution, error) {
	if game.Status() != rules.Play {
		return Solution{}, rules.ErrGameOver
	}
	if isGomoku(game) {
		return searchGomoku(ctx, game, options).Solution, nil
	}
	if isSmall(game.Variant()) {
		result := search.Best(ctx, search.Request{Game: game, Seed: options.Seed, Exact: true})
		return Solution{values[result.Value], result.Move}, nil
	}

	s := newSolver(game, options)
	if move, _, sure := s.winningMove(); sure {
		return Solution{Win, move}, nil
	}
	safe := s.safeMoves()
	s.deadline = time.Now().Add(options.think()) // the time to load a proof is not charged to the budget
	if value := s.valueByProof(ctx, safe); value != Unknown {
		return Solution{value, s.search(ctx, safe, 1).Move}, nil
	}
	if safe == nil {
		result := s.search(ctx, nil, 1)
		return Solution{values[result.Value], result.Move}, nil
	}
	result := s.search(ctx, nil, 2)
	if result.Value == search.Unknown && !slices.Contains(safe, result.Move) {
		result.Move = s.search(ctx, safe, 2).Move
	}
	return Solution{values[result.Value], result.Move}, nil
}

// valueByProof looks one move ahead: a tie needs a defence for the other side too, and
// a loss needs a win for them after every move.
func (s *solver) valueByProof(ctx context.Context, safe []rules.Cell) Value {
	if s.options.Nodes <= 0 { // half of the time is kept for choosing a move
		var cancel context.CancelFunc
		ctx, cancel = context.WithTimeout(ctx, time.Until(s.deadline)/2)
		defer cancel()
	}
	switch {
	case safe != nil && s.position == grid.Position{}, safe != nil && afterEveryMove(ctx, s.game, s.defended):
		return Tie
	case !s.has(proof.Win) || !s.wonByX(ctx, s.game):
		return Unknown
	case s.game.Turn() == rules.X:
		return Win
	default:
		return Loss
	}
}

// defended reports whether the side that has just moved is proved not to win.
func (s *solver) defended(game rules.Game) bool {
	if game.Status() != rules.Play {
		return game.Status() == rules.Tie
	}
	return !s.player.SafeMoves(grid.PositionOf(game)).Empty()
}

func (s *solver) wonByX(ctx context.Context, game rules.Game) bool {
	switch game.Turn() {
	case rules.Empty:
		return game.Winner() == rules.X
	case rules.O:
		return afterEveryMove(ctx, game, func(next rules.Game) bool { return s.wonByX(ctx, next) })
	}
	move, found, sure := s.player.WinningMove(grid.PositionOf(game), 0)
	if sure || !found {
		return sure
	}
	blocked, err := game.Play(grid.Coords(move))
	return err == nil && s.wonByX(ctx, blocked)
}

// afterEveryMove is false if ctx ends first.
func afterEveryMove(ctx context.Context, game rules.Game, holds func(rules.Game) bool) bool {
	for _, move := range game.LegalMoves() {
		if next, err := game.Play(move); err != nil || ctx.Err() != nil || !holds(next) {
			return false
		}
	}
	return true
}
