package main

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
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
	SPRT         leads             `name:"sprt" placeholder:"ELO0,ELO1" help:"Stop once the first of two entrants is shown to lead by the one or the other."`
	Resume       string            `placeholder:"ID" help:"Go on with a tournament that was stopped or killed."`

	SkipBroken bool   `group:"Engines" help:"Go on without any that cannot start, or cannot play this board."`
	LogDir     string `group:"Engines" placeholder:"DIR" help:"Keep each one's dialogue and standard error here."`

	JSON   bool   `group:"Results" name:"json" help:"Print them as JSON."`
	Export string `group:"Results" placeholder:"DIR" help:"Save the games and standings here, as JSON Lines and CSV. A folder holds one tournament."`

	venueFlags `group:"Where it is held"`

	notices string // about the folder of entrants
}

func (f *tournamentCommand) Validate() error {
	switch {
	case strings.Contains(f.DB, "://"):
		return errors.New("--db must be an SQLite file; reach PostgreSQL through a server, with --server")
	case f.Server.Server != "" && (f.DB != "" || f.Addr != "" || f.KeepServing):
		return errors.New("--db, --addr and --keep-serving are for a server of its own, not for --server")
	case f.Think != nil && *f.Think < time.Millisecond:
		return errors.New("--think must be at least 1ms")
	}
	if f.Entrants != "" {
		found, others, err := organiser.InFolder(f.Entrants, func(name string) bool {
			return account.CheckBotName(name) != nil || slices.Contains(organiser.Names(f.Entrant), name)
		})
		if err == nil && len(found) == 0 {
			err = fmt.Errorf("%s has no program: an executable file, or a .py, .js or .jar", f.Entrants)
		}
		if err != nil {
			return fmt.Errorf("--entrants: %w", err)
		}
		f.Entrant = append(f.Entrant, found...)
		for _, entrant := range found {
			f.notices += fmt.Sprintf("%s is %q\n", entrant.Name, filepath.Base(entrant.Command[len(entrant.Command)-1]))
		}
		if len(others) > 0 {
			f.notices += fmt.Sprintf("Not programs, so not entered: %q\n", others)
		}
	}
	if f.Resume != "" {
		return nil
	}
	for _, entrant := range f.Entrant {
		if err := f.checkName(entrant); err != nil {
			return err
		}
	}
	settings := f.settings()
	settings.Entrants = organiser.Names(f.Entrant)
	_, err := settings.Completed()
	return cmp.Or(rules.Variant(f.boardFlags).Validate(), err)
}

func (f *tournamentCommand) checkName(e organiser.Entrant) error {
	if e.Command != nil {
		if err := account.CheckBotName(e.Name); err != nil {
			return fmt.Errorf("%q cannot be the name of %s: %w", e.Name, e.Command[len(e.Command)-1], err)
		}
	} else if f.Server.Server == "" && !slices.Contains(bots.HouseNames(), e.Name) {
		return fmt.Errorf("there is no bot %q: choose from %s, write NAME=COMMAND, or add --server",
			e.Name, strings.Join(bots.HouseNames(), ", "))
	}
	return nil
}

func (f *tournamentCommand) settings() tournament.Settings {
	return tournament.Settings{
		Format: f.Format, Variant: rules.Variant(f.boardFlags), Games: int(f.Games), Rounds: int(f.Rounds),
		OpeningMoves: f.OpeningMoves, Seed: f.Seed, Concurrency: int(f.Concurrency), SPRT: f.SPRT,
		ThinkMs: int(cmp.Or(f.Think, new(time.Duration)).Milliseconds()), PaceMs: int(f.Pace.Milliseconds()),
	}
}

func (f *tournamentCommand) Run(ctx context.Context, c console) error {
	fmt.Fprint(c.err, f.notices)
	for _, folder := range []string{f.Export, f.LogDir} { // now, rather than after hours of games
		if err := atomicfile.MkdirAll(cmp.Or(folder, "."), 0o750); err != nil {
			return err
		}
	}
	return f.withVenue(ctx, c, func(venue organiser.Venue) error {
		export := organiser.Export{Venue: venue, Folder: f.Export, Log: c.err}
		if f.Export != "" {
			if err := export.Prepare(ctx, f.Resume); err != nil {
				return err
			}
		}
		plan := organiser.Plan{Resume: f.Resume, Entrants: f.Entrant, Settings: f.settings(), SkipBroken: f.SkipBroken, LogFolder: f.LogDir}
		report, err := organiser.Hold(ctx, venue, plan, c.err)
		if report.ID == "" {
			return err
		}
		err = errors.Join(err, f.print(c, report))
		if f.Export != "" { // also after Ctrl-C; a second one ends it
			err = errors.Join(err, export.Save(context.WithoutCancel(ctx), report))
		}
		if report.Status != tournament.Finished {
			fmt.Fprintf(c.err, "\nStopped after %d games. To go on: tictactoe tournament --resume %s%s\n", report.Games, report.ID, f.again())
			return cmp.Or(err, errReported)
		}
		if f.KeepServing && err == nil {
			fmt.Fprintf(c.err, "\nStill serving %st/%s until Ctrl-C.\n", venue.Lobby, report.ID)
			<-ctx.Done()
		}
		return err
	})
}

func (f *tournamentCommand) print(c console, report tournament.Report) error {
	if f.JSON {
		return json.NewEncoder(c.out).Encode(report)
	}
	return organiser.Summarise(c.out, report)
}
