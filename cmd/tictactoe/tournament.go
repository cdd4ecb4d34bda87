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
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

type tournamentCommand struct {
	Entrant  []organiser.Entrant `arg:"" optional:"" help:"A bot's name (${bots}), or NAME=COMMAND for a Gomocup engine, which runs with no sandbox."`
	Entrants string              `placeholder:"DIR" help:"Enter every program in this folder."`
	boardFlags
	Format       tournament.Format `placeholder:"round-robin" help:"round-robin, gauntlet (the first against the rest), swiss or knockout."`
	Games        count             `placeholder:"10" help:"Games of each pairing. With --sprt, the most to play."`
	Rounds       count             `placeholder:"N" help:"Rounds of a Swiss. By default, enough to single out a winner."`
	OpeningMoves *int              `placeholder:"N" help:"Seeded moves that each game begins with: 2 on the smallest boards, else 4."`
	Seed         *int64            `placeholder:"N" help:"Decides the openings and lots. By default, a new one."`
	Concurrency  count             `placeholder:"N" help:"Games at once. By default, as many as the cores allow."`
	Think        *time.Duration    `placeholder:"100ms" help:"The time that a bot is asked to take for a move."`
	Pace         time.Duration     `placeholder:"0s" help:"The least time between moves, for an audience."`
	SPRT         eloBounds         `name:"sprt" placeholder:"ELO0,ELO1" help:"Stop once the first of two entrants is shown to lead by the one or the other."`
	Resume       string            `placeholder:"ID" help:"Go on with a tournament that was stopped or killed."`

	SkipBroken bool   `group:"Engines" help:"Go on without any that cannot start, or cannot play this board."`
	LogDir     string `group:"Engines" placeholder:"DIR" help:"Keep each one's dialogue and standard error here."`

	JSON   bool   `group:"Results" name:"json" help:"Print them as JSON."`
	Export string `group:"Results" placeholder:"DIR" help:"Save the games and standings here, as JSON Lines and CSV. A folder holds one tournament."`

	serverFlags `group:"Where it is held"`

	plan    organiser.Plan
	notices string // about the folder of entrants
}

type serverFlags struct {
	Server      gameAddress   `placeholder:"URL" help:"On this server, with the bots connected there, rather than on one of its own."`
	DB          string        `name:"db" placeholder:"tournaments.db" help:"Its own server's database."`
	Addr        listenAddress `placeholder:"ADDR" help:"Where its own server listens. By default, a free port on loopback."`
	KeepServing bool          `help:"Keep its own server up after the last game, until Ctrl-C."`
}

func (f *tournamentCommand) Validate() (err error) {
	switch {
	case strings.Contains(f.DB, "://"):
		return errors.New("--db must be an SQLite file; reach PostgreSQL through a server, with --server")
	case f.Server.Server != "" && (f.DB != "" || f.Addr != "" || f.KeepServing):
		return errors.New("--db, --addr and --keep-serving are for a server of its own, not for --server")
	case f.Think != nil && *f.Think < time.Millisecond:
		return errors.New("--think must be at least 1ms")
	}
	f.plan = organiser.Plan{
		Resume: f.Resume, Entrants: f.Entrant, Settings: f.settings(), SkipBroken: f.SkipBroken,
		LogDir: f.LogDir, ExportDir: f.Export, JSON: f.JSON, KeepServing: f.KeepServing,
	}
	if f.Entrants != "" {
		f.notices, err = f.plan.AddFolder(f.Entrants)
		if err != nil {
			return fmt.Errorf("--entrants: %w", err)
		}
	}
	return f.plan.Validate(f.Server.Server != "")
}

func (f *tournamentCommand) settings() tournament.Settings {
	return tournament.Settings{
		Format: f.Format, Variant: rules.Variant(f.boardFlags), Games: int(f.Games), Rounds: int(f.Rounds),
		OpeningMoves: f.OpeningMoves, Seed: f.Seed, Concurrency: int(f.Concurrency), SPRT: f.SPRT,
		ThinkMs: int(cmp.Or(f.Think, new(time.Duration)).Milliseconds()), PaceMs: int(f.Pace.Milliseconds()),
	}
}

func (f *tournamentCommand) Run(ctx context.Context, c console.Streams) error {
	fmt.Fprint(c.Err, f.notices)
	if f.Server.Server != "" {
		return organiser.RunRemote(ctx, c, f.plan, f.Server.Address)
	}
	return organiser.RunLocal(ctx, c, f.plan, f.DB, string(f.Addr))
}
