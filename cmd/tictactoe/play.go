package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"runtime"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/cli/terminal"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const human = "human"

type playCommand struct {
	URL remote.Address `arg:"" optional:"" help:"A game or a tournament to join, or a server to start one on. Without it, the game is played here."`
	boardFlags
	X           string        `default:"human" placeholder:"WHO" help:"Who plays X: human, or a bot (${bots})."`
	O           string        `default:"human" placeholder:"WHO" help:"Who plays O."`
	RandomSides bool          `help:"Draw who begins."`
	Swap        bool          `help:"After the first move, let O take X's side in place of replying."`
	Pace        time.Duration `default:"1s" help:"The time between the moves of two bots."`

	Seek   bool   `group:"On a server" help:"Wait for anyone who wants the same board."`
	Clock  clock  `group:"On a server" placeholder:"3m+2s" help:"Each side's time, and what it gains with each move."`
	Code   string `group:"On a server" help:"Become the player of another device, by the code that it shows."`
	Public bool   `group:"On a server" help:"List the new game for spectators."`
	New    bool   `group:"On a server" help:"Start a game even if this same command left one unfinished."`
	Name   string `group:"On a server" help:"Your name there. The first time, it is asked for."`

	SignOut       bool `group:"On a server" xor:"sign-out" help:"Play nothing, and stop being your player on this device."`
	SignOutOthers bool `group:"On a server" xor:"sign-out" help:"Play nothing, and sign your player out of every other device."`

	players [2]terminal.Player // of a game that is played here
}

func (f *playCommand) Validate() error {
	online := f.URL.Server != ""
	if err := f.checkBoard(); err != nil {
		return err
	}
	switch chosen := f.X != human || f.O != human || f.RandomSides || f.Public; {
	case f.Pace < 0 || f.Pace > time.Minute:
		return errors.New("--pace must be from 0s to 1m")
	case !online && (f.Seek || f.Public || f.New || f.Name != "" || f.Clock.Clock != nil || f.Code != ""):
		return errors.New("--seek, --clock, --code, --public, --new and --name need a server's URL")
	case (f.SignOut || f.SignOutOthers) && (!online || chosen || f.Swap || f.Seek || f.New || f.Name != "" || f.Clock.Clock != nil || f.Code != "" || f.URL.Link):
		return errors.New("--sign-out and --sign-out-others take only a server's URL")
	case f.URL.Game+f.URL.Tournament != "" && (chosen || f.Swap || f.Seek || f.New || f.Clock.Clock != nil || f.variant() != rules.Game{}.Variant()):
		return errors.New("that game's board and seats are already chosen; to choose your own, give the server's URL")
	case f.URL.Tournament != "" && f.Code != "":
		return errors.New("use --code with the server's URL first, and then join the tournament")
	case f.URL.Link && f.URL.Code == "" && f.Code == "":
		return errors.New("add --code and the code that your other device shows")
	case f.Seek && chosen:
		return errors.New("--seek takes only the board's flags, --swap and --clock")
	}
	if _, err := protocol.CleanName(f.Name); err != nil && f.Name != "" {
		return fmt.Errorf("--name: %w", err)
	}
	if online { // the server knows its own bots
		return nil
	}
	var xErr, oErr error
	f.players[0], xErr = localPlayer(f.X)
	f.players[1], oErr = localPlayer(f.O)
	return cmp.Or(xErr, oErr)
}

func (f *playCommand) Run(ctx context.Context, c console.Streams) error {
	screen := terminal.NewScreen(c.In, c.Out)
	switch {
	case f.SignOut:
		return terminal.SignOut(ctx, screen, f.URL)
	case f.SignOutOthers:
		return terminal.SignOutOthers(ctx, screen, f.URL)
	case f.URL.Server != "":
		f.URL.Code = cmp.Or(f.Code, f.URL.Code)
		return terminal.PlayOnline(ctx, screen, terminal.Online{
			Address: f.URL, Name: f.Name, Start: f.start(), Fresh: f.New,
		})
	}
	return terminal.PlayLocally(ctx, screen, terminal.Local{
		Variant: f.variant(), Players: f.players, RandomSides: f.RandomSides, Swap: f.Swap, Pace: f.Pace,
	})
}

func localPlayer(who string) (terminal.Player, error) {
	if who == human {
		return terminal.Player{}, nil
	}
	strategy, err := bots.House(who, bots.Options{Seed: rand.Uint64(), Cores: runtime.GOMAXPROCS(0)})
	if err != nil {
		return terminal.Player{}, fmt.Errorf("%w, or %s", err, human)
	}
	return terminal.Player{Name: who, Bot: strategy}, nil
}

// start returns the command that starts the game on a server. Of two humans,
// the second is whoever opens the invitation.
func (f *playCommand) start() protocol.Command {
	if f.Seek {
		return &protocol.Seek{Variant: f.variant(), Clock: f.Clock.Clock, Swap: f.Swap}
	}
	create := &protocol.Create{
		Variant: f.variant(), X: protocol.BotSeat(f.X), O: protocol.BotSeat(f.O),
		RandomSides: f.RandomSides, Swap: f.Swap, Public: f.Public, Clock: f.Clock.Clock, PaceMs: new(int(f.Pace.Milliseconds())),
	}
	switch {
	case f.X == human && f.O == human:
		create.X, create.O = protocol.Me, protocol.Open
	case f.X == human:
		create.X = protocol.Me
	case f.O == human:
		create.O = protocol.Me
	}
	return create
}

type watchCommand struct {
	URL remote.Address `arg:"" help:"A game, or a tournament or server whose newest live game to watch."`
}

func (f *watchCommand) Run(ctx context.Context, c console.Streams) error {
	return terminal.Watch(ctx, terminal.NewScreen(c.In, c.Out), f.URL)
}
