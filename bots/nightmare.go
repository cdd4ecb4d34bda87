package bots

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// nightmare uses the engine for five in a row on the boards of five that have no proof.
func nightmare(ctx context.Context, game rules.Game, options Options) Analysis {
	if isUnprovedFive(game.Variant()) {
		return searchGomoku(ctx, game, options)
	}
	return analysisOf(nightmareOnSmallBoard(ctx, game, options))
}

func isUnprovedFive(v rules.Variant) bool {
	return v.LineLength == 5 && Proved(v) == Unknown
}

// nightmareOnSmallBoard plays from a proof where one applies, and searches among the moves that
// the proof allows. It leaves a proof only for a win that package grid finds, within
// bounds on its work. A deeper win that the timed search found might not be found
// again on a busier machine, and by then the proof would no longer apply.
func nightmareOnSmallBoard(ctx context.Context, game rules.Game, options Options) search.Result {
	s := newSolver(game, options)
	switch move, found, sure := s.winningMove(); {
	case sure:
		return search.Result{Move: move, Value: search.Win}
	case found:
		return search.Result{Move: move}
	}
	safe := s.safeMoves()
	if s.mayWinOffProof(ctx, safe) {
		if move, found := s.board.QuietWin(s.position); found {
			return search.Result{Move: grid.Coords(move), Value: search.Win}
		}
	}
	return s.search(ctx, safe, 1)
}

// mayWinOffProof reports whether it is worth looking past a defence's safe moves.
// With none, it always is: the defence may have been left for a win.
func (s *solver) mayWinOffProof(ctx context.Context, safe []rules.Cell) bool {
	switch {
	case !s.has(proof.Tie) && !s.has(proof.Blocking), len(safe) == s.board.Free(s.position).Count():
		return false
	case safe == nil:
		return true
	default:
		const parts = 4
		found := s.search(ctx, nil, parts)
		return found.Value == search.Win && !slices.Contains(safe, found.Move)
	}
}
