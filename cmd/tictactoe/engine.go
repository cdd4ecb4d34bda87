package main

import (
	"cmp"
	"context"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
)

type engineCommand struct {
	Bot  string  `arg:"" optional:"" default:"nightmare" name:"house-bot" help:"Who plays: ${bots}. The default is ${default}."`
	Seed *uint64 `placeholder:"N" help:"Decides among equal moves. With INFO max_node, games then repeat exactly."`
}

func (f *engineCommand) Validate() error {
	_, err := bots.House(f.Bot, bots.Options{})
	return err
}

func (f *engineCommand) Run(ctx context.Context, c console.Streams) error {
	engine := gomocup.Engine{Version: version(), Name: "tictactoe-" + f.Bot, Bot: func(budget bots.Options) (bots.Strategy, error) {
		budget.Seed = *cmp.Or(f.Seed, new(rand.Uint64()))
		return bots.House(f.Bot, budget)
	}}
	return engine.Run(ctx, c.In, c.Out)
}

// arguments returns the arguments of a call. Piskvork starts only programs named
// pbrain-*, and gives them none, so under such a name this one is an engine: the
// house bot that the name ends in, or else the default.
func arguments(call []string) []string {
	program := strings.TrimSuffix(strings.ToLower(filepath.Base(call[0])), ".exe")
	bot, isEngine := strings.CutPrefix(program, "pbrain-")
	switch {
	case !isEngine || len(call) > 1:
		return call[1:]
	case slices.Contains(bots.HouseNames(), bot):
		return []string{"engine", bot}
	default:
		return []string{"engine"}
	}
}
