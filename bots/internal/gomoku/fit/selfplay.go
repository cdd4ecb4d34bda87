package main

import (
	"context"
	"math"
	"math/rand/v2"
	"runtime"
	"slices"
	"sync"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// A game is cut off at maxMoves, or when its board is half full.
	maxMoves = 100

	// One move in so many is sampled by priority, so that the games hold mistakes, as a search's lines do.
	sampleOneIn = 6

	// laterShare is how much a position's target is the next one's, and not its own search's score.
	laterShare = 0.7
)

// boards are played in turn.
var boards = []rules.Variant{
	{Width: 15, Height: 15, LineLength: 5, Rule: rules.Freestyle},
	{Width: 10, Height: 10, LineLength: 5},
	{Width: 15, Height: 15, LineLength: 5, Rule: rules.Exact},
	{Width: 12, Height: 12, LineLength: 5, Rule: rules.Freestyle},
	{Width: 10, Height: 10, LineLength: 5},
}

// position is one with no threat on the board, and what it was worth.
type position struct {
	counts []count
	target float64 // the mover's share of the point
}

// count is how many free cells have a pattern, for the mover and for the other side.
type count struct {
	pattern      uint16 // an index into patterns
	mine, theirs int16
}

// choice is the moves that a search could have made. The one that it made is first.
type choice []option

type option struct {
	mine, theirs uint16 // indexes into patterns
	offsets      [2]uint8
}

// record is what one game teaches.
type record struct {
	positions []position
	choices   []choice
}

// selfPlay gives the same results on any number of cores.
func selfPlay(model *gomoku.Model, g generation, seed uint64) (positions []position, choices []choice) {
	records, cores := make([]record, g.games), runtime.GOMAXPROCS(0)
	var group sync.WaitGroup
	for core := range cores {
		group.Go(func() {
			for i := core; i < g.games; i += cores {
				records[i] = playGame(model, boards[i%len(boards)], g.nodes, rand.New(rand.NewPCG(seed, uint64(i))))
			}
		})
	}
	group.Wait()
	for _, r := range records {
		positions, choices = append(positions, r.positions...), append(choices, r.choices...)
	}
	return positions, choices
}

// opening scatters a few marks around a cell that may be anywhere, so that the edges are learned too.
func opening(v rules.Variant, random *rand.Rand) (game rules.Game, moves []rules.Cell) {
	game, _ = rules.New(v)
	x, y, spread := random.IntN(v.Width), random.IntN(v.Height), 2+random.IntN(4)
	for length := 2 + random.IntN(6); len(moves) < length; {
		c := rules.Cell{X: x + random.IntN(2*spread+1) - spread, Y: y + random.IntN(2*spread+1) - spread}
		if next, err := game.Play(c); err == nil {
			game, moves = next, append(moves, c)
		}
	}
	return game, moves
}

// turn is what a search made of one position of a game.
type turn struct {
	counts []count // nil if the search never estimates such a position
	share  float64 // of the point, for the mover
	trust  float64 // how much the target is that share, and not the next position's
}

func playGame(model *gomoku.Model, v rules.Variant, nodes int, random *rand.Rand) (r record) {
	game, moves := opening(v, random)
	var turns []turn
	for proved := 0; game.Status() == rules.Play && len(moves) < min(maxMoves, v.Width*v.Height/2) && proved < 5; {
		found := gomoku.Best(context.Background(), gomoku.Request{Game: game, Seed: random.Uint64(), Nodes: nodes, Model: model})
		spots, move := gomoku.Survey(game, model), found.Move
		if found.Value != search.Unknown {
			proved++
		} else if proved == 0 && random.IntN(sampleOneIn) == 0 {
			move = gomoku.Sample(spots, 1, random)
		}
		turns = append(turns, turn{r.learn(spots, moves, found), shareOf(found), trustIn(found, move)})
		game, _ = game.Play(move)
		moves = append(moves, move)
	}
	r.positions = positionsOf(turns)
	return r
}

func shareOf(found gomoku.Result) float64 {
	switch found.Value {
	case search.Win:
		return 1
	case search.Loss:
		return 0
	}
	return sigmoid(float64(found.Score) / gomoku.ScoreUnit)
}

// trustIn is 1 where the rest of the game says nothing more about a position.
func trustIn(found gomoku.Result, played rules.Cell) float64 {
	switch {
	case found.Value != search.Unknown, played != found.Move:
		return 1
	case found.Depth == 0: // it has no score
		return 0
	}
	return 1 - laterShare
}

// positionsOf gives each position of a game its target, as TD(λ) does.
func positionsOf(turns []turn) (positions []position) {
	var target float64
	for i, t := range slices.Backward(turns) {
		if i == len(turns)-1 {
			t.trust = 1
		}
		target = t.trust*t.share + (1-t.trust)*(1-target)
		if t.counts != nil {
			positions = append(positions, position{t.counts, target})
		}
	}
	return positions
}

// learn records the move that a search chose. It returns the position's counts, if it is one to estimate.
func (r *record) learn(spots []gomoku.Spot, moves []rules.Cell, found gomoku.Result) (counts []count) {
	var mine, theirs gomoku.Threat
	for _, s := range spots {
		mine, theirs = max(mine, s.Mine.Threat()), max(theirs, s.Theirs.Threat())
	}
	if mine >= gomoku.OpenFour || theirs == gomoku.Five { // the search has no use for weights here
		return nil
	}
	if theirs < gomoku.OpenFour && (found.Value != search.Win || found.Distance > 7) {
		counts = countsOf(spots)
	}
	if found.Value == search.Loss || found.Value == search.Tie {
		return counts
	}
	least := gomoku.Quiet // the far cells are many and seldom chosen, so only some choices have them
	switch {
	case theirs == gomoku.OpenFour:
		least = gomoku.Four
	case len(moves) < 5 || len(moves)%9 == 0:
		least = gomoku.Useless
	}
	spots = slices.DeleteFunc(spots, func(s gomoku.Spot) bool { return max(s.Mine.Threat(), s.Theirs.Threat()) < least })
	if at := slices.IndexFunc(spots, func(s gomoku.Spot) bool { return s.Cell == found.Move }); at >= 0 {
		spots[0], spots[at] = spots[at], spots[0]
		r.choices = append(r.choices, choiceAmong(spots, moves))
	}
	return counts
}

func choiceAmong(spots []gomoku.Spot, moves []rules.Cell) choice {
	c := make(choice, 0, len(spots))
	for _, s := range spots {
		c = append(c, option{indexOf[s.Mine], indexOf[s.Theirs], [2]uint8{
			uint8(gomoku.Offset(s.Cell, moves[len(moves)-1])), uint8(gomoku.Offset(s.Cell, moves[len(moves)-2])),
		}})
	}
	return c
}

func countsOf(spots []gomoku.Spot) (counts []count) {
	places := make([]uint16, len(patterns)) // in counts, from 1
	at := func(p gomoku.Pattern) *count {
		index := indexOf[p]
		if places[index] == 0 {
			counts = append(counts, count{pattern: index})
			places[index] = uint16(len(counts))
		}
		return &counts[places[index]-1]
	}
	for _, s := range spots {
		at(s.Mine).mine++
		at(s.Theirs).theirs++
	}
	return slices.Clone(counts)
}

func sigmoid(x float64) float64 { return 1 / (1 + math.Exp(-x)) }
