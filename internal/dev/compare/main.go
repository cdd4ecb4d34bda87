//go:build linux

// Command compare measures our server against Colyseus, boardgame.io and a bare
// relay, and prints a table. See docs/load.md.
package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/alecthomas/kong"

	"github.com/tictactoe/tictactoe/internal/cli/console"
)

type options struct {
	Runs       int           `default:"5" help:"Runs of each scenario on each server, of which the median counts."`
	Only       []string      `default:"${scenarios}" enum:"${scenarios}" help:"The scenarios to run."`
	Servers    []string      `default:"${servers}" enum:"${servers}" help:"The servers to run."`
	Against    []string      `type:"existingfile" placeholder:"BINARY" help:"Other builds of our server to run too."`
	Duration   time.Duration `default:"3s" help:"How long each run measures."`
	LineLength int           `default:"10" help:"Marks in a row that win, in games without an audience."`
	Stored     int           `default:"1000000" help:"Games in the database of the scenario \"stored\"."`
	Profile    string        `placeholder:"DIR" help:"Save our server's CPU and heap profiles here, which slows it a little."`
	Dir        string        `default:"/var/tmp" type:"existingdir" help:"A folder on a real disk, for the databases."`
}

func (o *options) Validate() error {
	if o.Runs < 1 || o.Stored < 1 {
		return errors.New("--runs and --stored must be at least 1")
	}
	return scenarios(*o)[0].Validate()
}

func main() {
	var names []string
	for _, s := range scenarios(options{}) {
		names = append(names, s.name)
	}
	var o options
	call := kong.Parse(&o, kong.Vars{"scenarios": strings.Join(names, ","), "servers": strings.Join(allServers, ",")})
	call.FatalIfErrorf(compare(console.UntilSignal(), o))
}

// compare prints what it has measured even if it is interrupted, or a run fails.
func compare(ctx context.Context, o options) error {
	if err := os.MkdirAll(cmp.Or(o.Profile, "."), 0o750); err != nil {
		return err
	}
	work, err := os.MkdirTemp(o.Dir, "tictactoe-compare-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(work)
	o.Servers = append(o.Servers, o.Against...)
	b := &bench{options: o, work: work}
	if err := b.prepare(ctx); err != nil {
		return err
	}
	chosen := slices.DeleteFunc(scenarios(o), func(s scenario) bool {
		return !slices.Contains(o.Only, s.name) || s.oursOnly && !slices.Contains(o.Servers, ours)
	})
	if i := slices.IndexFunc(chosen, func(s scenario) bool { return s.stored }); i >= 0 {
		fmt.Fprintf(os.Stderr, "storing %d games\n", o.Stored)
		if err := b.fillDatabase(ctx, chosen[i]); err != nil {
			return fmt.Errorf("storing games: %w", err)
		}
	}
	if err := b.pin(ctx); err != nil {
		return err
	}
	measured, err := b.runAll(ctx, chosen)
	fmt.Printf("%s\nMedians of %d runs of %v, with one core for the server and one for the load.\n%s\n",
		measured.table(chosen, o.Servers), o.Runs, o.Duration, b.hardware())
	return err
}

// runAll interleaves the runs, so that noise on the machine affects all servers alike.
func (b *bench) runAll(ctx context.Context, chosen []scenario) (results, error) {
	measured := results{}
	for run := 1; run <= b.Runs; run++ {
		for _, s := range chosen {
			for _, server := range b.Servers {
				if s.oursOnly && !isOurs(server) || s.once && run > 1 {
					continue
				}
				began := time.Now()
				result, err := b.measure(ctx, s, server, run)
				if err != nil {
					return measured, fmt.Errorf("%s on %s: %w", s.name, server, err)
				}
				fmt.Fprintf(os.Stderr, "%d/%d %-11s %-15s %2.0f s: %v\n", run, b.Runs, s.name, server, time.Since(began).Seconds(), result)
				measured[trial{s.name, server}] = append(measured[trial{s.name, server}], result)
			}
		}
	}
	return measured, nil
}
