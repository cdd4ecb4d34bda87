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

	Ladder  bool
	Version string // on the ladder; if empty, it is derived from the program
}

// PlayHouse plays the built-in strategy of a name. It returns nil when ctx ends.
func (r Runner) PlayHouse(ctx context.Context, name string, strategy bots.Strategy) error {
	if r.Ladder && r.Version == "" {
		self, err := os.Executable()
		if err != nil {
			return err
		}
		r.Version = versionOf([]string{self, name})
	}
	return unlessStopped(ctx, r.play(ctx, strategy, anyVariant, func(conn protocol.Conn) protocol.Conn { return conn }))
}

func anyVariant(context.Context, rules.Variant, int) error { return nil }

// PlayEngine plays a Gomocup engine, once that has shown that it starts. It returns
// nil when ctx ends.
func (r Runner) PlayEngine(ctx context.Context, program gomocup.Program) error {
	if _, err := exec.LookPath(program.Command[0]); err != nil {
		return fmt.Errorf("cannot start %s: %w", program.Command[0], errors.Unwrap(err))
	}
	if err := os.MkdirAll(cmp.Or(program.LogDir, "."), 0o777); err != nil {
		return fmt.Errorf("--log-dir: %w", err)
	}
	if r.Ladder && r.Version == "" {
		return r.playEachVersion(ctx, program)
	}
	return r.playEngine(ctx, program, func() {})
}

// playEngine calls beforeGame before it gets the engine ready for one.
func (r Runner) playEngine(ctx context.Context, program gomocup.Program, beforeGame func()) error {
	playing, stop := context.WithCancel(ctx)
	defer stop()
	program.OnFailure = func(err error) { r.Log.Printf("the engine %v", err) }
	engine := gomocup.NewManager(program)
	defer engine.Close()
	context.AfterFunc(playing, func() {
		stop() // returns once every game's context has ended, so that none is forfeited
		engine.Close()
	})
	if err := engine.Try(playing); err != nil {
		return unlessStopped(ctx, engineError{fmt.Errorf("the engine %w", err)})
	}
	prepare := func(ctx context.Context, variant rules.Variant, games int) error {
		beforeGame()
		return engine.Prepare(ctx, variant, games)
	}
	return unlessStopped(ctx, r.play(playing, engine, prepare, engine.Observe))
}

func (r Runner) play(ctx context.Context, strategy bots.Strategy, canPlay variantCheck, observe func(protocol.Conn) protocol.Conn) error {
	entry, err := r.ladderEntry(ctx, canPlay)
	if err != nil {
		return err
	}
	token, err := r.Server.BotToken(ctx, r.Name)
	if err != nil {
		return err
	}
	conn, err := protocol.Dial(ctx, r.Server.Server, protocol.DialOptions{Token: token, Exclusive: true, Ladder: entry, OnDisconnect: func(cause error) {
		r.Log.Printf("reconnecting: %v", cause)
	}})
	if err != nil {
		return err
	}
	defer conn.Close()

	filter := newChallengeFilter(conn, r, canPlay)
	group, playing := errgroup.WithContext(ctx)
	group.Go(func() error { return filter.run(playing) })
	group.Go(func() error { return bots.Play(playing, observe(filter), strategy) })
	err = group.Wait()
	if errors.Is(err, protocol.ErrReplaced) {
		return fmt.Errorf("replaced by a newer process that has connected as %s; to run both, give each its own --name", r.Name)
	}
	return err
}

func unlessStopped(ctx context.Context, err error) error {
	if ctx.Err() != nil {
		return nil
	}
	return err
}
