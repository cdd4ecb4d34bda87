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
	// maxMoves ends a game as a tie.
	maxMoves = 120

	// resultShare is how much a position's target is its game's result, and not its search's score.
	resultShare = 0.3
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
	mover  rules.Mark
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

func playGame(model *gomoku.Model, v rules.Variant, nodes int, random *rand.Rand) (r record) {
	game, moves := opening(v, random)
	winner, provedMoves := rules.Empty, 0
	for game.Status() == rules.Play && len(moves) < maxMoves && provedMoves < 4 {
		found := gomoku.Best(context.Background(), gomoku.Request{Game: game, Seed: random.Uint64(), Nodes: nodes, Model: model})
		share := sigmoid(float64(found.Score) / gomoku.ScoreUnit)
		switch found.Value {
		case search.Tie:
			provedMoves = math.MaxInt
		case search.Win:
			winner, share = game.Turn(), 1
			provedMoves++
		case search.Loss:
			winner, share = game.Turn().Other(), 0
			provedMoves++
		}
		r.learn(game, moves, found, share)
		game, _ = game.Play(found.Move)
		moves = append(moves, found.Move)
	}
	for i := range r.positions {
		p, result := &r.positions[i], 0.5
		switch winner {
		case p.mover:
			result = 1
		case p.mover.Other():
			result = 0
		}
		p.target += resultShare * (result - p.target)
	}
	return r
}

func (r *record) learn(game rules.Game, moves []rules.Cell, found gomoku.Result, share float64) {
	spots := gomoku.Survey(game)
	var mine, theirs gomoku.Threat
	for _, s := range spots {
		mine, theirs = max(mine, s.Mine.Threat()), max(theirs, s.Theirs.Threat())
	}
	if mine >= gomoku.OpenFour || theirs == gomoku.Five { // the search has no use for weights here
		return
	}
	if theirs < gomoku.OpenFour && (found.Value != search.Win || found.Distance > 7) {
		r.positions = append(r.positions, position{countsOf(spots), game.Turn(), share})
	}
	if found.Value == search.Loss || found.Value == search.Tie {
		return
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
