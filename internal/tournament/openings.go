package tournament

import (
	"context"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/rules"
)

const (
	openingAttempts = 32
	maxVerdicts     = 1024

	// classicCells is the most cells of a board that has no rule.
	classicCells = rules.MaxSize * rules.MaxSize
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

// defaultOpeningMoves grows with the board. With six moves on 10×10 of 5, a fifth of
// the pairs are still won twice by one side. Beyond that size the search finds even
// openings soonest with five, where O has the move and X a mark more.
func defaultOpeningMoves(v rules.Variant) int {
	switch cells := v.Width * v.Height; {
	case cells < 16:
		return 2
	case cells < 36:
		return 4
	case cells < 81:
		return 6
	case cells <= classicCells:
		return 12
	default:
		return 5
	}
}

// Openings draws a tournament's openings.
type Openings struct {
	Settings
	book     [][]rules.Cell // shuffled
	withCore func(ctx context.Context, search func()) bool
	last     []rules.Cell
	lastOf   int                    // the number of last
	decided  map[int]bool           // the numbers of the openings that were not fair
	verdicts map[rules.Game]verdict // on small boards positions recur
}

// NewOpenings returns openings that run each search through withCore. With a book, they
// are the book's, in an order that the seed decides.
func NewOpenings(s Settings, book [][]rules.Cell, withCore func(ctx context.Context, search func()) bool) *Openings {
	book = slices.Clone(book)
	s.random(forBook, 0).Shuffle(len(book), func(i, j int) { book[i], book[j] = book[j], book[i] })
	return &Openings{Settings: s, book: book, withCore: withCore, decided: map[int]bool{}, verdicts: map[rules.Game]verdict{}}
}

// Decided returns how many of the openings drawn so far were not fair. A book's are not judged.
func (o *Openings) Decided() int {
	return len(o.decided)
}

// Draw returns the opening with a number: the first attempt that is fair, or failing
// that the fairest. It is of no use if ctx has ended.
func (o *Openings) Draw(ctx context.Context, number int) []rules.Cell {
	if len(o.book) > 0 {
		return o.book[number%len(o.book)]
	}
	if *o.OpeningMoves == 0 || o.last != nil && o.lastOf == number {
		return o.last
	}
	var moves []rules.Cell
	var fairest verdict
	o.withCore(ctx, func() { moves, fairest = o.fairest(ctx, o.random(forOpenings, number)) })
	if ctx.Err() != nil {
		clear(o.verdicts) // a search may have been cut short
		return nil
	}
	if fairest.decided() {
		o.decided[number] = true
	}
	o.last, o.lastOf = moves, number
	return moves
}

func (o *Openings) fairest(ctx context.Context, random *rand.Rand) (best []rules.Cell, fairest verdict) {
	for number := 0; number < fairest.attemptsWorthMaking() && ctx.Err() == nil; number++ {
		game, moves := o.attempt(random, number)
		found, known := o.verdicts[game]
		if !known {
			if len(o.verdicts) == maxVerdicts {
				clear(o.verdicts)
			}
			found = judge(ctx, game)
			o.verdicts[game] = found
		}
		if number == 0 || found.fairerThan(fairest) {
			best, fairest = moves, found
		}
	}
	return best, fairest
}
