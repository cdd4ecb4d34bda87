// Package organiser is the tournament command. It is a client of a server like
// any other, which also connects the engines that run on this machine.
package organiser

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net/http"
	"runtime"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	pollInterval = 100 * time.Millisecond
	stopTimeout  = 1500 * time.Millisecond
)

type organiser struct {
	Plan
	server  Server
	log     io.Writer
	engines *enginePool

	// serverTimed is set for a tournament whose settings list no hosted entrants, as an
	// earlier release left them. The server then charges for starting a process.
	serverTimed bool
}

// run holds a tournament, and prints and exports its results.
func run(ctx context.Context, c console.Streams, plan Plan, server Server) error {
	export := exporter{server: server, folder: plan.ExportDir, log: c.Err}
	if plan.ExportDir != "" {
		if err := export.prepare(ctx, plan.Resume); err != nil {
			return fmt.Errorf("cannot export to %s: %w", plan.ExportDir, err)
		}
	}
	report, err := hold(ctx, server, plan, c.Err)
	if report.ID == "" {
		return err
	}
	if plan.JSON {
		err = errors.Join(err, json.NewEncoder(c.Out).Encode(report))
	} else {
		err = errors.Join(err, printSummary(c.Out, report))
	}
	if plan.ExportDir != "" { // also after Ctrl-C; a second one ends the process
		err = errors.Join(err, export.save(context.WithoutCancel(ctx), report))
	}
	if report.Status != tournament.Finished {
		fmt.Fprintf(c.Err, "\nStopped after %d games. To go on: tictactoe tournament --resume %s%s\n", report.Games, report.ID, server.ResumeFlags)
		return cmp.Or(err, console.ErrReported)
	}
	if plan.KeepServing && err == nil {
		fmt.Fprintf(c.Err, "\nStill serving %st/%s until Ctrl-C.\n", server.Lobby, report.ID)
		<-ctx.Done()
	}
	return err
}

// hold runs a tournament to its end, showing its progress on log. If ctx ends
// first, it stops the tournament. The report has an ID once there is one to resume,
// also with an error.
func hold(ctx context.Context, server Server, plan Plan, log io.Writer) (report tournament.Report, err error) {
	o := &organiser{server: server, Plan: plan, log: log}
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
		fmt.Fprintf(log, "Tournament %s\nWatch it at %st/%[1]s\n", console.StripControls(report.ID), o.server.Lobby)
		err = o.follow(ctx, &report)
	}
	if report.Status == tournament.Running {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), stopTimeout)
		defer cancel()
		err = errors.Join(err, o.call(ctx, http.MethodPost, report.ID, "/stop", &report))
	}
	return report, err
}

func (o *organiser) start(ctx context.Context) (report tournament.Report, err error) {
	m, err := newManifest(o.Plan)
	if err != nil {
		return report, err
	}
	for i, e := range m.Engines {
		m.Engines[i].Registered = o.server.registeredName(e.Name)
	}
	broken, err := o.connectEngines(ctx, m, o.Settings.Variant, o.SkipBroken)
	if err != nil {
		return report, err
	}
	m.Engines = slices.DeleteFunc(m.Engines, func(e engine) bool { return broken[e.Name] != nil })
	m.Skipped = slices.Sorted(maps.Keys(broken))
	settings := o.settingsWithout(broken)
	if len(m.Engines) > 0 && settings.Concurrency == 0 && settings.PaceMs == 0 {
		settings.Concurrency = min(max(1, runtime.GOMAXPROCS(0)-1), tournament.DefaultLimits().Concurrency)
	}
	request := struct {
		tournament.Settings
		Openings string `json:"openings,omitempty"`
	}{settings, o.Openings}
	// The request is not cancelled, since an interrupted tournament needs its id to resume.
	if err := o.server.Call(context.WithoutCancel(ctx), http.MethodPost, "/v1/tournaments", o.server.Token, request, &report); err != nil {
		return report, err
	}
	return report, m.save(o.server.ManifestDir, report.ID)
}

// settingsWithout returns the settings to send, with the broken engines listed as skipped.
func (o *organiser) settingsWithout(broken map[string]error) tournament.Settings {
	s := o.Settings
	s.Entrants, s.Options = nil, maps.Clone(s.Options)
	for _, e := range o.Entrants {
		if broken[e.Name] != nil {
			s.Skipped = withSkipped(s.Skipped, e.Name, broken[e.Name])
			delete(s.Options, e.Name)
			continue
		}
		if e.Command != nil {
			e.Bot, s.Hosted = o.server.registeredName(e.Name), append(s.Hosted, len(s.Entrants))
		}
		s.Entrants = append(s.Entrants, e.request())
	}
	return s
}

func (o *organiser) resume(ctx context.Context) (report tournament.Report, err error) {
	var found tournament.Report
	if err := o.call(ctx, http.MethodGet, o.Resume, "", &found); err != nil {
		return report, err
	}
	if err := o.checkAgreement(found.Settings); err != nil {
		return report, err
	}
	if found.Status == tournament.Finished {
		return found, nil
	}
	if found.Settings.Open { // Ctrl-C would stop everyone's games
		return report, fmt.Errorf("that is an open tournament, and is not over: its organiser runs it at %st/%s", o.server.Lobby, o.Resume)
	}
	m, err := readManifest(o.server.ManifestDir, found.ID)
	if err == nil {
		err = m.checkUnchanged(o.Plan)
	}
	if err == nil {
		o.serverTimed = len(found.Settings.Hosted) == 0
		_, err = o.connectEngines(ctx, m, found.Settings.Variant, false)
	}
	if err == nil && o.serverTimed {
		o.engines.prepare(ctx, found.Settings.Variant, found.Settings.Concurrency)
	}
	if err == nil && o.server.Own { // wait until it has stopped a tournament that was killed
		err = o.call(ctx, http.MethodPost, found.ID, "/stop", &found)
	}
	if err == nil {
		err = o.call(context.WithoutCancel(ctx), http.MethodPost, found.ID, "/resume", &report)
	}
	return report, err
}

func (o *organiser) connectEngines(ctx context.Context, m engineManifest, v rules.Variant, skipBroken bool) (broken map[string]error, err error) {
	m.StartTime = cmp.Or(o.StartTime, m.StartTime)
	o.engines = newEnginePool(ctx, m, o.LogDir, !o.serverTimed)
	broken = o.engines.check(ctx, v, skipBroken)
	if ctx.Err() != nil {
		return nil, errors.New("interrupted before the first game")
	}
	for _, name := range slices.Sorted(maps.Keys(broken)) {
		fmt.Fprintf(o.log, "%s is broken: %s\n", name, console.StripControls(broken[name].Error()))
	}
	switch {
	case len(broken) > 0 && o.Resume != "":
		return nil, errors.New("the tournament cannot go on without all its engines")
	case o.Settings.Anchor != nil && broken[o.Settings.Anchor.Name] != nil:
		return nil, errors.New("no game was played, since the engine that --anchor names is broken")
	case len(broken) > 0 && !skipBroken:
		return nil, errors.New("no game was played; to go on without what is broken, add --skip-broken")
	}
	return broken, o.engines.connect(ctx, o.server)
}

// follow keeps the report fresh until the tournament, ctx or an engine's
// connection ends. It waits out an outage, since the server resumes by itself.
func (o *organiser) follow(ctx context.Context, report *tournament.Report) error {
	progress := newProgress(o.log, *report)
	defer progress.finish()
	if o.engines == nil { // it had finished before it was resumed
		return nil
	}
	defer o.engines.failures.show(progress.say)
	interval := pollInterval + time.Duration(len(report.Standings))*5*time.Millisecond
	for unreachable := false; report.Status == tournament.Running; {
		select {
		case <-ctx.Done():
			return nil
		case <-o.engines.ctx.Done():
			return context.Cause(o.engines.ctx)
		case <-time.After(interval):
		}
		err := o.call(ctx, http.MethodGet, report.ID, "", report)
		if code := remote.CodeOf(err); code != "" && code != protocol.Unavailable {
			return err
		}
		if err != nil && !unreachable && ctx.Err() == nil {
			progress.say("Waiting for the server: " + err.Error())
		}
		unreachable = err != nil
		o.engines.failures.show(progress.say)
		progress.show(*report)
	}
	return nil
}

// call calls one of a tournament's routes, and replaces report only if it succeeds.
func (o *organiser) call(ctx context.Context, method, id, action string, report *tournament.Report) error {
	var fresh tournament.Report
	err := o.server.Call(ctx, method, tournamentRoute(id)+action, o.server.Token, nil, &fresh)
	if err == nil {
		*report = fresh
	}
	return err
}
