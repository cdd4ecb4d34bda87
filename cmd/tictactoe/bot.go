package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/botrunner"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

type botCommand struct {
	URL         remote.Address `arg:"" help:"The server."`
	Player      []string       `arg:"" name:"house-bot" help:"Who plays: ${bots}; or -- and the command of a Gomocup engine, which runs with no sandbox."`
	Name        string         `required:"" help:"The bot's name there, of a to z, 0 to 9, _ and -."`
	Concurrency count          `default:"4" help:"Decline challenges while playing this many games. A tournament's are always accepted."`
	Think       time.Duration  `default:"1s" help:"The most time for a move."`
	StartTime   startTime      `placeholder:"30s" help:"How long the engine may take to load, at most 4m."`
	LogDir      string         `placeholder:"DIR" help:"Keep the engine's dialogue and standard error here."`

	Ladder        bool   `help:"Join the server's ladder, which keeps finding the bot games and rates it."`
	LadderVersion string `placeholder:"NAME" help:"Its version there. By default that is a checksum of its command and files, and follows their changes."`

	house bots.Strategy // nil for an engine
}

func (f *botCommand) Validate(call *kong.Context) (err error) {
	dashes, entry := slices.Index(call.Args, "--"), protocol.Ladder{Version: f.LadderVersion}
	switch {
	case f.Think <= 0:
		return errors.New("--think must be above 0s")
	case f.URL.Game != "" || f.URL.Link:
		return fmt.Errorf("give the server's URL, %s", f.URL.Server)
	case f.LadderVersion != "" && !f.Ladder:
		return errors.New("--ladder-version needs --ladder")
	case f.LadderVersion != "" && entry.Validate() != nil:
		return fmt.Errorf("--ladder-version: %w", entry.Validate())
	case dashes >= 0 && slices.Equal(f.Player, call.Args[dashes+1:]):
		return nil
	case len(f.Player) != 1:
		return errors.New("give one house bot, or -- and an engine's command")
	}
	f.house, err = bots.House(f.Player[0], bots.Options{Seed: rand.Uint64(), Think: f.Think})
	if err != nil {
		return fmt.Errorf("%w, or put -- before an engine's command", err)
	}
	if f.LogDir != "" {
		return errors.New("--log-dir is for an engine, not a house bot")
	}
	return nil
}

func (f *botCommand) Run(ctx context.Context, c console.Streams) error {
	runner := botrunner.Runner{Server: f.URL, Name: f.Name, Concurrency: int(f.Concurrency), Log: log.New(c.Err, "", log.LstdFlags)}
	runner.Ladder, runner.Version = f.Ladder, f.LadderVersion
	if f.house != nil {
		return runner.PlayHouse(ctx, f.Player[0], f.house)
	}
	return runner.PlayEngine(ctx, gomocup.Program{
		Name: f.Name, Command: f.Player, LogDir: f.LogDir, StartTime: time.Duration(f.StartTime), MaxThink: f.Think,
	})
}
