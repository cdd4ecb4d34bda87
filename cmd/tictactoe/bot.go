package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"time"

	"github.com/alecthomas/kong"
	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

type botCommand struct {
	URL         gameAddress   `arg:"" help:"The server."`
	Player      []string      `arg:"" name:"house-bot" help:"Who plays: ${bots}; or -- and the command of a Gomocup engine, which runs with no sandbox."`
	Name        string        `required:"" help:"The bot's name there, of a to z, 0 to 9, _ and -."`
	Concurrency count         `default:"4" help:"Decline challenges while playing this many games. A tournament's are always accepted."`
	Think       time.Duration `default:"1s" help:"The most time for a move."`
	LogDir      string        `placeholder:"DIR" help:"Keep the engine's dialogue and standard error here."`

	house bots.Strategy // nil for an engine
}

func (f *botCommand) Validate(call *kong.Context) (err error) {
	dashes := slices.Index(call.Args, "--")
	switch {
	case f.Think <= 0:
		return errors.New("--think must be above 0s")
	case f.URL.Game != "" || f.URL.Link:
		return fmt.Errorf("give the server's URL, %s", f.URL.Server)
	case dashes >= 0 && slices.Equal(f.Player, call.Args[dashes+1:]):
		return nil
	case len(f.Player) != 1:
		return errors.New("give one house bot, or -- and an engine's command")
	}
	if f.house, err = bots.House(f.Player[0], bots.Options{Seed: rand.Uint64(), Think: f.Think}); err != nil {
		return fmt.Errorf("%w, or put -- before an engine's command", err)
	}
	if f.LogDir != "" {
		return errors.New("--log-dir is for an engine, not a house bot")
	}
	return nil
}

func (f *botCommand) Run(ctx context.Context, c console) error {
	if err := f.play(ctx, log.New(c.err, "", log.LstdFlags)); ctx.Err() == nil {
		return err
	}
	return nil
}

func (f *botCommand) play(ctx context.Context, logger *log.Logger) error {
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	strategy, canPlay := f.house, func(context.Context, rules.Variant) error { return nil }
	if f.house == nil {
		if err := f.checkPaths(); err != nil {
			return err
		}
		engine := gomocup.NewManager(gomocup.Program{Name: f.Name, Command: f.Player, LogDir: f.LogDir})
		defer engine.Close()
		context.AfterFunc(ctx, func() {
			stop() // returns once every game has heard, so that none is forfeited
			engine.Close()
		})
		strategy, canPlay = hurried{engine, f.Think}, engine.Check
	}

	token, err := f.URL.BotToken(ctx, f.Name)
	if err != nil {
		return err
	}
	conn, err := protocol.Dial(ctx, f.URL.Server, protocol.DialOptions{Token: token, OnDisconnect: func(cause error) {
		logger.Printf("reconnecting: %v", cause)
	}})
	if err != nil {
		return err
	}
	defer conn.Close()

	door := newDoor(conn, f.URL.Address, int(f.Concurrency), canPlay, logger)
	group, playing := errgroup.WithContext(ctx)
	group.Go(func() error { return door.run(playing) })
	group.Go(func() error { return bots.Play(playing, door, strategy) })
	return group.Wait()
}

// checkPaths finds the mistakes that need not wait for a challenge to name a board.
func (f *botCommand) checkPaths() error {
	if _, err := exec.LookPath(f.Player[0]); err != nil {
		return fmt.Errorf("cannot start %s: %w", f.Player[0], errors.Unwrap(err))
	}
	if err := os.MkdirAll(cmp.Or(f.LogDir, "."), 0o777); err != nil {
		return fmt.Errorf("--log-dir: %w", err)
	}
	return nil
}

// hurried gives a strategy a deadline for each move, unless the game's is sooner.
type hurried struct {
	bots.Strategy
	think time.Duration
}

func (h hurried) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	ctx, cancel := context.WithTimeout(ctx, h.think)
	defer cancel()
	return h.Strategy.Move(ctx, position)
}
