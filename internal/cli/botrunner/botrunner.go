// Package botrunner is the bot command: it keeps a house bot or an engine connected
// to a server.
package botrunner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log"
	"os"
	"os/exec"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Runner is a bot's place on a server.
type Runner struct {
	Server      remote.Address
	Name        string
	Concurrency int // challenges are declined while it plays this many games
	Log         *log.Logger
}

// PlayHouse plays a built-in strategy. It returns nil when ctx ends.
func (r Runner) PlayHouse(ctx context.Context, strategy bots.Strategy) error {
	return unlessStopped(ctx, r.play(ctx, strategy, func(context.Context, rules.Variant) error { return nil }))
}

// PlayEngine plays a Gomocup engine, with at most think for each move. It returns
// nil when ctx ends.
func (r Runner) PlayEngine(ctx context.Context, program gomocup.Program, think time.Duration) error {
	if _, err := exec.LookPath(program.Command[0]); err != nil {
		return fmt.Errorf("cannot start %s: %w", program.Command[0], errors.Unwrap(err))
	}
	if err := os.MkdirAll(cmp.Or(program.LogDir, "."), 0o777); err != nil {
		return fmt.Errorf("--log-dir: %w", err)
	}
	playing, stop := context.WithCancel(ctx)
	defer stop()
	engine := gomocup.NewManager(program)
	defer engine.Close()
	context.AfterFunc(playing, func() {
		stop() // returns once every game's context has ended, so that none is forfeited
		engine.Close()
	})
	return unlessStopped(ctx, r.play(playing, timeLimited{engine, think}, engine.Check))
}

func (r Runner) play(ctx context.Context, strategy bots.Strategy, canPlay variantCheck) error {
	token, err := r.Server.BotToken(ctx, r.Name)
	if err != nil {
		return err
	}
	conn, err := protocol.Dial(ctx, r.Server.Server, protocol.DialOptions{Token: token, OnDisconnect: func(cause error) {
		r.Log.Printf("reconnecting: %v", cause)
	}})
	if err != nil {
		return err
	}
	defer conn.Close()

	filter := newChallengeFilter(conn, r, canPlay)
	group, playing := errgroup.WithContext(ctx)
	group.Go(func() error { return filter.run(playing) })
	group.Go(func() error { return bots.Play(playing, filter, strategy) })
	return group.Wait()
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}

// timeLimited gives a strategy a deadline for each move, unless the game's is sooner.
type timeLimited struct {
	bots.Strategy
	think time.Duration
}

func (t timeLimited) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	ctx, cancel := context.WithTimeout(ctx, t.think)
	defer cancel()
	return t.Strategy.Move(ctx, position)
}
