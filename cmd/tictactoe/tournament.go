package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/organiser"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

type tournamentCommand struct {
	Entrant  []organiser.Entrant `arg:"" optional:"" help:"A bot's name (${bots}), NAME=HOUSE-BOT for one under another name, or NAME=COMMAND for a Gomocup engine, which runs with no sandbox."`
	Entrants string              `placeholder:"DIR" help:"Enter every program in this folder, and that of each team's folder in it."`
	boardFlags
	Format       tournament.Format `placeholder:"round-robin" help:"round-robin, gauntlet (the first against the rest), swiss or knockout."`
	Games        count             `placeholder:"10" help:"Games of each pairing. With --sprt, the most to play."`
	Rounds       count             `placeholder:"N" help:"Rounds of a Swiss. By default, enough to single out a winner."`
	OpeningMoves *int              `placeholder:"N" help:"Seeded moves that each game begins with: 2 to 12, by the size of the board."`
	Openings     string            `placeholder:"FILE" help:"Begin the games with these: offset or pos notation, .psq, SGF or games.jsonl."`
	Seed         *int64            `placeholder:"N" help:"Decides the openings and lots. By default, a new one."`
	Concurrency  count             `placeholder:"N" help:"Games at once. By default, as many as the cores allow."`
	Think        *time.Duration    `placeholder:"100ms" help:"The time that a bot is asked to take for a move."`
	Clock        []entrantClock    `sep:"none" placeholder:"[NAME=]10s+100ms" help:"A clock for the game in place of --think, for all or for one entrant. Bare numbers are seconds."`
	Nodes        []entrantNodes    `sep:"none" placeholder:"[NAME=]N" help:"The most positions to search for a move, for all or for one entrant."`
	Margin       *time.Duration    `placeholder:"2s" help:"How much a side may overrun its time in a whole game. More is a forfeit."`
	Pace         time.Duration     `placeholder:"0s" help:"The least time between moves, for an audience."`
	SPRT         eloBounds         `name:"sprt" placeholder:"ELO0,ELO1" help:"Stop once the first of two entrants is shown to lead by the one or the other."`
	Anchor       anchor            `placeholder:"NAME=ELO" help:"Fix the scale of the ratings, by giving one entrant's."`
	Resume       string            `placeholder:"ID" help:"Go on with a tournament that was stopped or killed."`

	SkipBroken bool               `group:"Engines" help:"Go on without any that cannot start, or cannot play this board."`
	StartTime  startTime          `group:"Engines" placeholder:"30s" help:"How long one may take to load, at most 4m."`
	Option     []organiser.Option `group:"Engines" sep:"none" placeholder:"NAME:KEY=VALUE" help:"Send one INFO KEY VALUE, as in mine:max_memory=350000000."`
	LogDir     string             `group:"Engines" placeholder:"DIR" help:"Keep each one's dialogue and standard error here."`

	JSON   bool   `group:"Results" name:"json" help:"Print them as JSON."`
	Export string `group:"Results" placeholder:"DIR" help:"Save the games and standings here, as JSON Lines, CSV, SGF and .psq. A folder holds one tournament."`

	serverFlags `group:"Where it is held"`

	plan    organiser.Plan
	notices string // about the folder of entrants
}

type serverFlags struct {
	Server      remote.Address `placeholder:"URL" help:"On this server, with the bots connected there, rather than on one of its own."`
	DB          string         `name:"db" placeholder:"tournaments.db" help:"Its own server's database."`
	Addr        listenAddress  `placeholder:"ADDR" help:"Where its own server listens. By default, a free port on loopback."`
	KeepServing bool           `help:"Keep its own server up after the last game, until Ctrl-C."`
}

func (f *tournamentCommand) Validate() (err error) {
	switch {
	case strings.Contains(f.DB, "://"):
		return errors.New("--db must be an SQLite file; reach PostgreSQL through a server, with --server")
	case f.Server.Server != "" && (f.DB != "" || f.Addr != "" || f.KeepServing):
		return errors.New("--db, --addr and --keep-serving are for a server of its own, not for --server")
	case f.Think != nil && *f.Think < time.Millisecond:
		return errors.New("--think must be at least 1ms")
	case f.Think != nil && f.settings().Clock != nil:
		return errors.New("give --think or a --clock for all, not both")
	case f.Margin != nil && *f.Margin < 0:
		return errors.New("--margin cannot be negative")
	}
	f.plan = organiser.Plan{
		Resume: f.Resume, Entrants: f.Entrant, Settings: f.settings(), SkipBroken: f.SkipBroken,
		LogDir: f.LogDir, ExportDir: f.Export, JSON: f.JSON, KeepServing: f.KeepServing,
		Options: f.Option, StartTime: time.Duration(f.StartTime),
	}
	if f.Entrants != "" {
		f.notices, err = f.plan.AddFolder(f.Entrants)
		if err != nil {
			return fmt.Errorf("--entrants: %w", err)
		}
	}
	if err := f.plan.Validate(f.Server.Server != ""); err != nil || f.Openings == "" {
		return err
	}
	if err := f.plan.AddOpenings(f.Openings); err != nil {
		return fmt.Errorf("--openings: %w", err)
	}
	return nil
}

func (f *tournamentCommand) settings() tournament.Settings {
	s := tournament.Settings{
		Format: f.Format, Variant: f.variant(), Games: int(f.Games), Rounds: int(f.Rounds),
		OpeningMoves: f.OpeningMoves, Seed: f.Seed, Concurrency: int(f.Concurrency), SPRT: f.SPRT, Anchor: f.Anchor.Anchor,
		ThinkMs: int(cmp.Or(f.Think, new(time.Duration)).Milliseconds()), PaceMs: int(f.Pace.Milliseconds()),
	}
	if f.Margin != nil {
		s.MarginMs = new(int(f.Margin.Milliseconds()))
	}
	return withLimits(s, f.Clock, f.Nodes)
}

func (f *tournamentCommand) Run(ctx context.Context, c console.Streams) error {
	fmt.Fprint(c.Err, f.notices)
	if f.Server.Server != "" {
		return organiser.RunRemote(ctx, c, f.plan, f.Server)
	}
	return organiser.RunLocal(ctx, c, f.plan, f.DB, string(f.Addr))
}
