package bots

import (
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
	"github.com/tictactoe/tictactoe/rules"
)

// glance is a way to move on a gomoku board with no search. It takes a win, and goes by
// the patterns at each cell.
type glance struct {
	// The chances that it notices the other side's four, an open three of either side, and a
	// fork of its own. It plays elsewhere than at a threat that it does not notice.
	fours, threes, forks float64

	// noise is how loosely it follows the priorities: the temperature of [gomoku.Sample].
	noise float64
}

func (g glance) move(game rules.Game, options Options) Analysis {
	spots, random := gomoku.Survey(game, nil), seededRand(options.Seed, game)
	for _, step := range []struct {
		chance  float64
		applies func(gomoku.Spot) bool
	}{
		{1, func(s gomoku.Spot) bool { return s.Mine.Threat() == gomoku.Five }},
		{g.fours, func(s gomoku.Spot) bool { return s.Theirs.Threat() == gomoku.Five }},
		{g.threes, func(s gomoku.Spot) bool { return s.Mine.Threat() == gomoku.OpenFour }},
		{g.threes, func(s gomoku.Spot) bool { return s.Theirs.Threat() == gomoku.OpenFour }},
		{g.forks, func(s gomoku.Spot) bool { return s.Mine.Threat() == gomoku.Fork }},
		{1, func(s gomoku.Spot) bool { return max(s.Mine.Threat(), s.Theirs.Threat()) >= gomoku.Quiet }},
		{1, func(s gomoku.Spot) bool { return isCentral(game.Variant(), s.Cell) }},
	} {
		if !slices.ContainsFunc(spots, step.applies) {
			continue
		}
		if random.Float64() < step.chance {
			spots = slices.DeleteFunc(spots, func(s gomoku.Spot) bool { return !step.applies(s) })
			break
		}
		if slices.ContainsFunc(spots, func(s gomoku.Spot) bool { return !step.applies(s) }) {
			spots = slices.DeleteFunc(spots, step.applies)
		}
	}
	return unsearched(gomoku.Sample(spots, g.noise, random))
}

// isCentral reports whether a cell is at most one step from the middle of the board.
func isCentral(v rules.Variant, c rules.Cell) bool {
	dx, dy := 2*c.X+1-v.Width, 2*c.Y+1-v.Height
	return max(dx, -dx, dy, -dy) <= 2
}
