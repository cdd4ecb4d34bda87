package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// Analysis is a move, and what a search found out on the way to it.
type Analysis struct {
	Solution

	Depth int // of the last search that was completed, or 0 for none
	Nodes int
	Line  []rules.Cell // that it expects, from Move

	// Score is the estimate for the side to move, while Value is Unknown. An open
	// line that lacks three marks is worth 150. From the engine for five in a row, 1,000
	// is about 73% of the point, and 2,000 is 88%.
	Score int

	// Distance is the moves of both sides within which a Win or Loss comes, or 0 if not known.
	Distance int
}

// Analyser is a [Strategy] that can explain its moves. Those of [House] are.
type Analyser interface {
	Strategy

	// Analyse is like Move, and chooses the same.
	Analyse(ctx context.Context, position Position) (Analysis, error)
}

// Search returns what a search finds within the budget, with no proof. On the boards up to 10×10
// that is the search of the house bot hard, and under a [rules.Rule] that of nightmare. For a
// finished game it returns [rules.ErrGameOver].
func Search(ctx context.Context, game rules.Game, options Options) (Analysis, error) {
	return (&houseStrategy{houseBot{move: searchAny}, options}).Analyse(ctx, Position{Game: game})
}

// unsearched is the analysis of a move that no search is behind.
func unsearched(move rules.Cell) Analysis {
	return analysisOf(search.Result{Move: move})
}

func analysisOf(r search.Result) Analysis {
	a := Analysis{Solution{values[r.Value], r.Move}, r.Depth, r.Nodes, r.Line.Cells(), r.Score, r.Distance}
	if a.Line == nil {
		a.Line = []rules.Cell{r.Move}
	}
	return a
}
