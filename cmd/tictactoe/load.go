package main

import (
	"cmp"
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	loadWarmUp  = time.Second
	loadTimeout = 10 * time.Second
)

type loadCommand struct {
	URL        remote.Address `arg:"" help:"A server of your own, started with --no-limits."`
	Games      count          `default:"100" help:"Games at once, each with two connections."`
	Spectators int            `placeholder:"0" help:"Further connections that watch each game."`
	Rate       float64        `placeholder:"N" help:"Moves a second, in all games together. By default, flat out."`
	Duration   time.Duration  `default:"10s" help:"How long to measure, up to 1h."`
	Moves      count          `placeholder:"N" help:"Stop sooner, after this many moves."`
	Width      *int           `placeholder:"10" help:"Cells across, 3 to 10. With --rule, 5 to 20, and 15 by default."`
	Height     *int           `placeholder:"10" help:"Cells down, likewise."`
	LineLength *int           `placeholder:"N" help:"Marks in a row that win. By default, the shorter side. With --rule, 5."`
	Rule       rules.Rule     `placeholder:"RULE" help:"Gomoku: freestyle or exact."`
	Clock      clock          `placeholder:"10m+2s" help:"Each side's time, and what it gains with each move. By default, none."`
	Seed       uint64         `default:"1" help:"Decides every move."`
	JSON       bool           `name:"json" help:"Print the report as JSON."`
}

func (f *loadCommand) Validate() error {
	return f.config().Validate()
}

func (f *loadCommand) config() load.Config {
	board := boardFlags{f.Width, f.Height, f.LineLength, f.Rule}
	if f.Rule == rules.Classic {
		board.Width, board.Height = cmp.Or(f.Width, new(rules.MaxSize)), cmp.Or(f.Height, new(rules.MaxSize))
		board.LineLength = cmp.Or(f.LineLength, new(min(*board.Width, *board.Height)))
	}
	return load.Config{
		Dialect: load.Native(f.URL.Server, f.Clock.Clock), Variant: board.variant(), Games: int(f.Games), Spectators: f.Spectators, Seed: f.Seed,
		Rate: f.Rate, Stagger: f.Rate == 0, WarmUp: min(loadWarmUp, f.Duration), Duration: f.Duration, Moves: int(f.Moves),
		Timeout: loadTimeout,
	}
}

func (f *loadCommand) Run(ctx context.Context, c console.Streams) error {
	report, err := load.Run(ctx, f.config())
	if err != nil {
		return err
	}
	return report.Print(c.Out, f.JSON)
}
