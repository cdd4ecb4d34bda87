// Package organiser is the tournament command. It is a client of a server like
// any other, which also brings the engines that run on this machine.
package organiser

import (
	"context"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/cli/terminal"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	pollInterval = 100 * time.Millisecond
	stopPatience = 1500 * time.Millisecond
)

// Venue is the server that a tournament is held on.
type Venue struct {
	remote.Address
	Lobby    string // as another device would open it, with a final slash
	Token    string // the maker's
	BotToken func(ctx context.Context, name string) (string, error)
	Notes    string // the folder that remembers engines' commands
	Own      bool   // it runs in this process
}

// Plan is a tournament to start, or the id of one to resume. With an id, whatever
// else is given must agree with the tournament.
type Plan struct {
	Resume     string
	Entrants   []Entrant
	Settings   tournament.Settings // but for its entrants
	SkipBroken bool
	LogFolder  string
}

type organiser struct {
	Venue
	Plan
	log     io.Writer
	engines *stable
}

// Hold runs a tournament to its end, showing its progress on log. If ctx ends
// first, it stops the tournament. The report has an ID once there is one to resume,
// also with an error.
func Hold(ctx context.Context, venue Venue, plan Plan, log io.Writer) (report tournament.Report, err error) {
	o := &organiser{Venue: venue, Plan: plan, log: log}
	defer func() {
		if o.engines != nil {
			o.engines.close()
		}
	}()
	if plan.Resume == "" {
		report, err = o.start(ctx)
	} else {
		report, err = o.resume(ctx)
	}
	if err == nil {
		fmt.Fprintf(log, "Tournament %s\nWatch it at %st/%[1]s\n", terminal.Harmless(report.ID), o.Lobby)
		err = o.follow(ctx, &report)
	}
	if report.Status == tournament.Running {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopPatience)
		defer cancel()
		err = errors.Join(err, o.ask(ctx, http.MethodPost, report.ID, "/stop", &report))
	}
	return report, err
}

func (o *organiser) start(ctx context.Context) (report tournament.Report, err error) {
	n, err := newNote(o.Entrants)
	if err != nil {
		return report, err
	}
	settings := o.Settings
	broken, err := o.bringEngines(ctx, n, settings.Variant, o.SkipBroken)
	if err != nil {
		return report, err
	}
	n.Engines = slices.DeleteFunc(n.Engines, func(e engine) bool { return broken[e.Name] != nil })
	settings.Entrants = slices.DeleteFunc(Names(o.Entrants), func(name string) bool { return broken[name] != nil })
	for _, e := range n.Engines {
		settings.Hosted = append(settings.Hosted, slices.Index(settings.Entrants, e.Name))
	}
	if len(n.Engines) > 0 && settings.Concurrency == 0 && settings.PaceMs == 0 {
		settings.Concurrency = min(max(1, runtime.GOMAXPROCS(0)-1), tournament.DefaultLimits().Concurrency)
	}
	// Once it is asked for, we must learn its id even if interrupted.
	if err := o.Call(context.WithoutCancel(ctx), http.MethodPost, "/v1/tournaments", o.Token, settings, &report); err != nil {
		return report, err
	}
	return report, n.save(o.Notes, report.ID)
}

func (o *organiser) resume(ctx context.Context) (report tournament.Report, err error) {
	var found tournament.Report
	if err := o.ask(ctx, http.MethodGet, o.Resume, "", &found); err != nil {
		return report, err
	}
	if err := o.checkAgreement(found.Settings); err != nil {
		return report, err
	}
	if found.Status == tournament.Finished {
		return found, nil
	}
	n, err := readNote(o.Notes, found.ID)
	if err == nil {
		err = n.checkUnchanged(o.Entrants)
	}
	if err == nil {
		_, err = o.bringEngines(ctx, n, found.Settings.Variant, false)
	}
	if err == nil && o.Own { // it is stopping any that crashed
		err = o.ask(ctx, http.MethodPost, found.ID, "/stop", &found)
	}
	if err == nil {
		err = o.ask(context.WithoutCancel(ctx), http.MethodPost, found.ID, "/resume", &report)
	}
	return report, err
}

// checkAgreement lets a command be repeated with --resume added, but not changed.
func (p Plan) checkAgreement(stored tournament.Settings) error {
	given := p.Settings
	differs := func(given, stored int) bool { return given != 0 && given != stored }
	absent := func(name string) bool { return !slices.Contains(Names(p.Entrants), name) }
	if len(p.Entrants) > 0 && (slices.ContainsFunc(stored.Entrants, absent) || !p.SkipBroken && len(p.Entrants) > len(stored.Entrants)) ||
		given.Format != "" && given.Format != stored.Format ||
		given.Variant != (rules.Variant{Width: 3, Height: 3, LineLength: 3}) && given.Variant != stored.Variant ||
		differs(given.Games, stored.Games) || differs(given.Rounds, stored.Rounds) || differs(given.Concurrency, stored.Concurrency) ||
		differs(given.ThinkMs, stored.ThinkMs) || differs(given.PaceMs, stored.PaceMs) ||
		given.OpeningMoves != nil && *given.OpeningMoves != *stored.OpeningMoves || given.Seed != nil && *given.Seed != *stored.Seed ||
		given.SPRT != nil && !slices.Equal(given.SPRT, stored.SPRT) {
		return errors.New("a tournament keeps the entrants and settings that it began with: give the same, or only --resume")
	}
	return nil
}

func (o *organiser) bringEngines(ctx context.Context, n note, v rules.Variant, skipBroken bool) (broken map[string]error, err error) {
	o.engines = newStable(ctx, n, o.LogFolder)
	if broken = o.engines.check(ctx, v); ctx.Err() != nil {
		return nil, errors.New("interrupted before the first game")
	}
	for _, name := range slices.Sorted(maps.Keys(broken)) {
		fmt.Fprintf(o.log, "%s is broken: %s\n", name, terminal.Harmless(broken[name].Error()))
	}
	switch {
	case len(broken) > 0 && o.Resume != "":
		return nil, errors.New("the tournament cannot go on without all its engines")
	case len(broken) > 0 && !skipBroken:
		return nil, errors.New("no game was played; to go on without what is broken, add --skip-broken")
	}
	return broken, o.engines.connect(ctx, o.Venue)
}

// follow keeps the report fresh until the tournament, ctx or an engine's
// connection ends. It waits out an outage, since the server resumes by itself.
func (o *organiser) follow(ctx context.Context, report *tournament.Report) error {
	progress := newProgress(o.log, *report)
	defer progress.finish()
	interval := pollInterval + time.Duration(len(report.Standings))*5*time.Millisecond
	for away := false; report.Status == tournament.Running; {
		select {
		case <-ctx.Done():
			return nil
		case <-o.engines.ctx.Done():
			return context.Cause(o.engines.ctx)
		case <-time.After(interval):
		}
		err := o.ask(ctx, http.MethodGet, report.ID, "", report)
		if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code != protocol.Unavailable {
			return err
		}
		if err != nil && !away && ctx.Err() == nil {
			progress.say("Waiting for the server: " + err.Error())
		}
		away = err != nil
		progress.show(*report)
	}
	return nil
}

// ask replaces a report only with a whole one.
func (o *organiser) ask(ctx context.Context, method, id, action string, report *tournament.Report) error {
	var fresh tournament.Report
	err := o.Call(ctx, method, tournamentRoute(id)+action, o.Token, nil, &fresh)
	if err == nil {
		*report = fresh
	}
	return err
}
