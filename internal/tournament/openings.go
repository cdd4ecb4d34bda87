package tournament

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	openingAttempts = 24
	judgingNodes    = 4000 // not a time, so that a seed gives the same openings on any machine
	maxVerdicts     = 1024
)

// purpose keeps the random numbers for one thing apart from those for another.
type purpose uint64

const (
	forOpenings purpose = iota
	forBots
	forLots
)

func (s Settings) chance(p purpose, number int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(*s.Seed), uint64(p)<<56|uint64(number)))
}

// openings draws a tournament's openings.
type openings struct {
	Settings
	withCore func(ctx context.Context, think func()) bool
	last     []rules.Cell
	lastOf   int
	verdicts map[rules.Game]bool // whether balanced; small boards come up again and again
}

// draw returns the opening with a number: the first attempt that neither side is
// shown to win, or failing that the last. It is of no use if ctx has ended.
func (o *openings) draw(ctx context.Context, number int) []rules.Cell {
	if *o.OpeningMoves == 0 || o.last != nil && o.lastOf == number {
		return o.last
	}
	chance := o.chance(forOpenings, number)
	for range openingAttempts {
		var game rules.Game
		if game, o.last = o.attempt(chance); o.balanced(ctx, game) {
			break
		}
	}
	o.lastOf = number
	return o.last
}

// attempt plays at random, but never to end the game. It keeps off the rim of a
// large board, where a mark is as good as wasted.
func (o *openings) attempt(chance *rand.Rand) (game rules.Game, moves []rules.Cell) {
	game, _ = rules.New(o.Variant) // the settings have been checked
	rimX, rimY := max(0, o.Width-5)/2, max(0, o.Height-5)/2
	if 2**o.OpeningMoves > (o.Width-2*rimX)*(o.Height-2*rimY) {
		rimX, rimY = 0, 0
	}
	for range *o.OpeningMoves {
		choices := slices.DeleteFunc(game.LegalMoves(), func(c rules.Cell) bool {
			next, _ := game.Play(c)
			return next.Status() != rules.Play || c.X < rimX || c.X >= o.Width-rimX || c.Y < rimY || c.Y >= o.Height-rimY
		})
		if len(choices) == 0 {
			break
		}
		moves = append(moves, choices[chance.IntN(len(choices))])
		game, _ = game.Play(moves[len(moves)-1])
	}
	return game, moves
}

func (o *openings) balanced(ctx context.Context, game rules.Game) bool {
	if verdict, known := o.verdicts[game]; known {
		return verdict
	}
	if o.verdicts == nil || len(o.verdicts) == maxVerdicts {
		o.verdicts = map[rules.Game]bool{}
	}
	var found bots.Solution
	o.withCore(ctx, func() { found, _ = bots.Solve(ctx, game, bots.Options{Nodes: judgingNodes}) }) // the game is not over
	o.verdicts[game] = found.Value != bots.Win && found.Value != bots.Loss
	return o.verdicts[game]
}
