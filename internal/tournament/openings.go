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

// purpose selects one of the independent random streams of a seed.
type purpose uint64

const (
	forOpenings purpose = iota
	forBots
	forLots
	forBook
)

func (s Settings) random(p purpose, number int) *rand.Rand {
	return rand.New(rand.NewPCG(uint64(*s.Seed), uint64(p)<<56|uint64(number)))
}

// Openings draws a tournament's openings.
type Openings struct {
	Settings
	withCore func(ctx context.Context, search func()) bool
	book     [][]rules.Cell // shuffled
	decided  map[int]bool   // the numbers of the openings that were not fair
	last     []rules.Cell
	lastOf   int                 // the number of last
	verdicts map[rules.Game]bool // whether balanced; on small boards positions recur
}

// NewOpenings returns openings that run each search through withCore. With a book, they
// are the book's, in an order that the seed decides.
func NewOpenings(s Settings, book [][]rules.Cell, withCore func(ctx context.Context, search func()) bool) *Openings {
	book = slices.Clone(book)
	s.random(forBook, 0).Shuffle(len(book), func(i, j int) { book[i], book[j] = book[j], book[i] })
	return &Openings{Settings: s, book: book, withCore: withCore, decided: map[int]bool{}, verdicts: map[rules.Game]bool{}}
}

// Decided returns how many of the openings drawn so far were not fair. A book's are not judged.
func (o *Openings) Decided() int {
	return len(o.decided)
}

// Draw returns the opening with a number: the first attempt that neither side is
// shown to win, or failing that the last. It is of no use if ctx has ended.
func (o *Openings) Draw(ctx context.Context, number int) []rules.Cell {
	if len(o.book) > 0 {
		return o.book[number%len(o.book)]
	}
	if *o.OpeningMoves == 0 || o.last != nil && o.lastOf == number {
		return o.last
	}
	random := o.random(forOpenings, number)
	o.decided[number] = true
	for range openingAttempts {
		game, moves := o.attempt(random)
		o.last = moves
		if o.balanced(ctx, game) {
			delete(o.decided, number)
			break
		}
	}
	o.lastOf = number
	return o.last
}

// attempt plays at random, but never to end the game. It avoids the edge of a
// large board, where a mark is nearly useless.
func (o *Openings) attempt(random *rand.Rand) (game rules.Game, moves []rules.Cell) {
	game, _ = rules.New(o.Variant) // the settings have been checked
	edgeX, edgeY := max(0, o.Width-5)/2, max(0, o.Height-5)/2
	if 2**o.OpeningMoves > (o.Width-2*edgeX)*(o.Height-2*edgeY) {
		edgeX, edgeY = 0, 0
	}
	for range *o.OpeningMoves {
		choices := slices.DeleteFunc(game.LegalMoves(), func(c rules.Cell) bool {
			next, _ := game.Play(c)
			return next.Status() != rules.Play || c.X < edgeX || c.X >= o.Width-edgeX || c.Y < edgeY || c.Y >= o.Height-edgeY
		})
		if len(choices) == 0 {
			break
		}
		moves = append(moves, choices[random.IntN(len(choices))])
		game, _ = game.Play(moves[len(moves)-1])
	}
	return game, moves
}

func (o *Openings) balanced(ctx context.Context, game rules.Game) bool {
	if verdict, known := o.verdicts[game]; known {
		return verdict
	}
	if len(o.verdicts) == maxVerdicts {
		clear(o.verdicts)
	}
	var found bots.Solution
	o.withCore(ctx, func() { found, _ = bots.Solve(ctx, game, bots.Options{Nodes: judgingNodes}) }) // the game is not over
	o.verdicts[game] = found.Value != bots.Win && found.Value != bots.Loss
	return o.verdicts[game]
}
