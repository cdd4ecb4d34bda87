package bots

import (
	"cmp"
	"context"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// Options are the settings of a house bot.
type Options struct {
	// Seed decides among moves that are equal or nearly so. With the same seed and a budget
	// in Nodes, a bot makes the same move in the same position.
	Seed uint64

	// Think is the most time for a move, and one second if zero. A context's
	// deadline can shorten it.
	Think time.Duration

	// Nodes, if above zero, is the budget in positions, in place of Think.
	// A tournament's [Budget] in nodes takes its place.
	Nodes int

	// Depth, if above zero, is the most moves that a search looks ahead, apart from
	// forcing ones. It does not limit the use of proofs.
	Depth int

	// Cores is the most cores that nightmare searches on at once, and one if zero. It uses
	// more than one only on a board of five with no proof, and with neither Nodes nor Depth.
	Cores int

	// Lender, if set, is asked for each core but the first.
	Lender Lender
}

// Lender shares cores among searches. Implement it on a pointer, so that [Options] can be compared.
type Lender interface {
	// Lend calls search if it can spare a core, and returns when that does. It takes the
	// core back by ending the context that it gave. It is called from several goroutines at once.
	Lend(ctx context.Context, search func(context.Context))
}

// share returns the options with one of so many parts of the budget.
func (o Options) share(parts int) Options {
	o.Think, o.Nodes = max(o.think()/time.Duration(parts), 1), (o.Nodes+parts-1)/parts
	return o
}

func (o Options) request(game rules.Game) search.Request {
	return search.Request{Game: game, Seed: o.Seed, Think: o.think(), Nodes: o.Nodes, Depth: o.Depth}
}

func (o Options) think() time.Duration {
	return cmp.Or(o.Think, time.Second)
}

// houseBots lists the built-in strategies, weakest first. To add one, write its
// moveFunc in a new file and list it here.
var houseBots = []houseBot{
	{"random", random, false},
	{"easy", easy, false},
	{"casual", casual, false},
	{"medium", medium, false},
	{"hard", hard, true},
	{"nightmare", nightmare, true},
}

type houseBot struct {
	name     string
	move     moveFunc
	searches bool
}

// moveFunc returns a legal move in a game that is not over.
type moveFunc func(context.Context, rules.Game, Options) Analysis

// HouseNames returns the names of the built-in strategies, weakest first.
func HouseNames() (names []string) {
	for _, bot := range houseBots {
		names = append(names, bot.name)
	}
	return names
}

// House returns the built-in strategy of that name.
func House(name string, options Options) (Strategy, error) {
	for _, bot := range houseBots {
		if bot.name == name {
			return &houseStrategy{bot, options}, nil
		}
	}
	return nil, fmt.Errorf("there is no bot %q: choose from %s", name, strings.Join(HouseNames(), ", "))
}

type houseStrategy struct {
	houseBot
	options Options
}

func (h *houseStrategy) Move(ctx context.Context, position Position) (rules.Cell, error) {
	found, err := h.Analyse(ctx, position)
	return found.Move, err
}

func (h *houseStrategy) Analyse(ctx context.Context, position Position) (Analysis, error) {
	if position.Game.Status() != rules.Play {
		return Analysis{}, rules.ErrGameOver
	}
	return h.move(ctx, position.Game, h.optionsFor(position)), nil
}

func (h *houseStrategy) optionsFor(position Position) Options {
	options := h.options
	if position.Budget != nil {
		options.Nodes = cmp.Or(position.Budget.Nodes, options.Nodes)
	}
	return options
}
