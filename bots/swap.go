package bots

import (
	"cmp"
	"context"
	"errors"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// Swapper is a [Strategy] that can play under the swap rule: after X's first move, the other
// player may take X's side instead of replying. Those of [House] are. Both methods treat
// ctx as Move does.
type Swapper interface {
	Strategy

	// FirstMove returns a move on the empty board that leaves the sides as even as it can.
	FirstMove(ctx context.Context, position Position) (rules.Cell, error)

	// Swaps reports whether to take X's side, in a position with only X's first move.
	Swaps(ctx context.Context, position Position) (bool, error)
}

const (
	// glanceNodes is the budget for either choice of a bot that does not search for its moves.
	glanceNodes = 10_000

	// leastNodes are searched after each first move even with no time left, as on a busy server.
	leastNodes = 300

	// certain is beyond any estimate.
	certain = 1 << 30
)

var errNotTheOpening = errors.New("the swap rule applies only to the first move")

func (h *houseStrategy) FirstMove(ctx context.Context, position Position) (rules.Cell, error) {
	game := position.Game
	if marksOn(game) != 0 {
		return rules.Cell{}, errNotTheOpening
	}
	options := h.swapOptions(position)
	moves := distinctFirstMoves(game.Variant())
	random := seededRand(options.Seed, game)
	random.Shuffle(len(moves), func(i, j int) { moves[i], moves[j] = moves[j], moves[i] })

	// Each round keeps the more even third, so that most of the budget goes to those.
	const rounds = 3
	ctx, cancel := options.withDeadline(ctx)
	defer cancel()
	for round := range rounds {
		imbalance := map[rules.Cell]int{}
		for i, move := range moves {
			share := options.share(rounds * len(moves))
			if deadline, ok := ctx.Deadline(); ok {
				share.Think = max(time.Until(deadline)*3/4/time.Duration((rounds-round)*len(moves)-i), 1)
			}
			next, _ := game.Play(move) // the board is empty
			lead := leadOfX(ctx, next, share)
			imbalance[move] = max(lead, -lead)
		}
		slices.SortStableFunc(moves, func(a, b rules.Cell) int { return cmp.Compare(imbalance[a], imbalance[b]) })
		moves = moves[:(len(moves)+2)/3]
		if len(moves) == 1 || ctx.Err() != nil {
			break
		}
	}
	images := imagesOf(game.Variant(), moves[0])
	return images[random.IntN(len(images))], nil
}

func (h *houseStrategy) Swaps(ctx context.Context, position Position) (bool, error) {
	if marksOn(position.Game) != 1 {
		return false, errNotTheOpening
	}
	options := h.swapOptions(position)
	ctx, cancel := options.withDeadline(ctx)
	defer cancel()
	return leadOfX(ctx, position.Game, options) > 0, nil
}

func (h *houseStrategy) swapOptions(position Position) Options {
	options := h.optionsFor(position)
	if !h.searches {
		options.Nodes = glanceNodes
	}
	return options
}

// withDeadline ends ctx after the time to think, unless the budget is in nodes.
func (o Options) withDeadline(ctx context.Context) (context.Context, context.CancelFunc) {
	if o.Nodes > 0 {
		return ctx, func() {}
	}
	return context.WithTimeout(ctx, o.think())
}

// leadOfX scores the position after X's first move. A proved win is near certain, and less so the longer it takes.
func leadOfX(ctx context.Context, game rules.Game, options Options) int {
	v, search, look := game.Variant(), searchAny, appraise
	if isUnprovedFive(v) {
		search, look = searchGomoku, searchGomoku
	}
	found := look(ctx, game, options.share(2))
	if found.Value == Unknown && found.Depth < 2 {
		found = search(context.WithoutCancel(ctx), game, Options{Nodes: leastNodes})
	}
	distance := cmp.Or(found.Distance, v.Width*v.Height)
	switch found.Value {
	case Loss:
		return certain - distance
	case Win:
		return distance - certain
	case Tie:
		return 0
	}
	// A score favours the side that made the search's last move, so each side makes it once.
	options = options.share(2)
	options.Depth = max(found.Depth-1, 1)
	shallower := search(ctx, game, options)
	if shallower.Depth < options.Depth {
		return -found.Score
	}
	return -(found.Score + shallower.Score) / 2
}

func marksOn(game rules.Game) int {
	v := game.Variant()
	return v.Width*v.Height - len(game.LegalMoves())
}

// distinctFirstMoves returns one of each set of cells that the board's symmetries make alike.
func distinctFirstMoves(v rules.Variant) (moves []rules.Cell) {
	for y := range (v.Height + 1) / 2 {
		for x := range (v.Width + 1) / 2 {
			if x >= y || v.Width != v.Height {
				moves = append(moves, rules.Cell{X: x, Y: y})
			}
		}
	}
	return moves
}

// imagesOf returns where the board's symmetries take a cell.
func imagesOf(v rules.Variant, c rules.Cell) (images []rules.Cell) {
	for _, x := range [...]int{c.X, v.Width - 1 - c.X} {
		for _, y := range [...]int{c.Y, v.Height - 1 - c.Y} {
			images = append(images, rules.Cell{X: x, Y: y})
			if v.Width == v.Height {
				images = append(images, rules.Cell{X: y, Y: x})
			}
		}
	}
	return images
}
