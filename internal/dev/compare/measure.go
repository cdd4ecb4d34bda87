//go:build linux

package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
)

// sample is one run of one scenario on one server.
type sample struct {
	load.Report
	cpu, loadCPU time.Duration
	mib          float64
}

func (s sample) cpuPerMove() float64     { return s.cpu.Seconds() * 1e6 / float64(s.Moves) }
func (s sample) cpuPerGame() float64     { return s.cpu.Seconds() * 1e6 / float64(s.Games) }
func (s sample) cpuPerDelivery() float64 { return s.cpu.Seconds() * 1e6 / float64(s.Deliveries) }
func (s sample) p50() float64            { return s.P50Ms }
func (s sample) p99() float64            { return s.P99Ms }
func (s sample) memory() float64         { return s.mib }

func (s sample) String() string {
	busy := func(used time.Duration) float64 { return 100 * used.Seconds() / s.Seconds }
	return fmt.Sprintf("%.0f moves/s, %.1f µs a move, p50 %.2f ms, p99 %.2f ms, %.0f MiB, %d games ended; server %.0f%% busy, load %.0f%%",
		s.MovesPerSecond, s.cpuPerMove(), s.P50Ms, s.P99Ms, s.mib, s.Games, busy(s.cpu), busy(s.loadCPU))
}

// measure runs a scenario on a new process. Any error in the games fails it.
func (b *bench) measure(ctx context.Context, s scenario, server string, run int) (result sample, err error) {
	folder, err := os.MkdirTemp(b.work, "run")
	if err != nil {
		return result, err
	}
	defer os.RemoveAll(folder)
	log, err := os.Create(filepath.Join(folder, "log"))
	if err != nil {
		return result, err
	}
	defer log.Close()
	defer func() { err = withLogTail(log.Name(), err) }()

	database := filepath.Join(folder, "games.db")
	if s.stored {
		database = b.storedDatabase()
	}
	profiled := server == ours && b.Profile != ""
	p, err := start(ctx, b.serverCore, log, b.command(server, database, s.Variant), profiled)
	if err != nil {
		return result, err
	}
	defer p.stop()

	s.Dialect = dialect(server, p.url)
	s.Around = func(window func()) error {
		if !profiled || run == 0 {
			return result.meter(p.Process.Pid, window)
		}
		name := filepath.Join(b.Profile, fmt.Sprint(s.name, "-", run))
		var profile errgroup.Group
		profile.Go(func() error {
			return download(ctx, p, fmt.Sprint("profile?seconds=", math.Ceil(s.Duration.Seconds())), name+".cpu.prof")
		})
		return errors.Join(result.meter(p.Process.Pid, window), profile.Wait(), download(ctx, p, "heap?gc=1", name+".heap.prof"))
	}
	result.Report, err = load.Run(ctx, s.Config)
	if result.Errors > 0 {
		err = fmt.Errorf("%d errors, such as: %s", result.Errors, result.FirstErrors[0])
	}
	return result, cmp.Or(ctx.Err(), err)
}

// meter notes what the server and the load use during the window.
func (s *sample) meter(pid int, window func()) error {
	runtime.GC()
	serverBefore, err1 := cpuTime(pid)
	loadBefore, err2 := cpuTime(os.Getpid())
	window()
	serverAfter, err3 := cpuTime(pid)
	loadAfter, err4 := cpuTime(os.Getpid())
	mib, err5 := residentMiB(pid)
	s.cpu, s.loadCPU, s.mib = serverAfter-serverBefore, loadAfter-loadBefore, mib
	return errors.Join(err1, err2, err3, err4, err5)
}

func download(ctx context.Context, p *process, profile, to string) error {
	draft, err := atomicfile.NewDraft(to, 0o666)
	if err != nil {
		return err
	}
	defer draft.Discard()
	server := remote.Address{Server: p.metricsURL}
	if err := server.Download(ctx, "/debug/pprof/"+profile, draft); err != nil {
		return err
	}
	return draft.Replace()
}

// withLogTail adds the last lines of a server's log to any error.
func withLogTail(log string, err error) error {
	if err == nil {
		return nil
	}
	text, _ := os.ReadFile(log)
	lines := strings.SplitAfter(string(text), "\n")
	return fmt.Errorf("%w\n%s", err, strings.Join(lines[max(0, len(lines)-20):], ""))
}
