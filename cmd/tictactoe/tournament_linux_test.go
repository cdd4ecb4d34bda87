package main

import (
	"os/exec"
	"strconv"
	"syscall"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// BenchmarkATournamentOfTwoQuickBots runs the real program for 10,000 games of
// 3×3 and for 100,000, and compares the most memory that each held.
func BenchmarkATournamentOfTwoQuickBots(b *testing.B) {
	play := func(games int) (perSecond, peakMiB float64) {
		cmd := exec.CommandContext(b.Context(), testbed.Binary(b), "tournament", "random", "easy", "--games", strconv.Itoa(games))
		cmd.Dir = b.TempDir()
		began := time.Now()
		if output, err := cmd.CombinedOutput(); err != nil {
			b.Fatalf("%v: %s", err, output)
		}
		return float64(games) / time.Since(began).Seconds(), float64(cmd.ProcessState.SysUsage().(*syscall.Rusage).Maxrss) / 1024
	}
	for b.Loop() {
		_, few := play(10_000)
		perSecond, many := play(100_000)
		b.ReportMetric(perSecond, "games/s")
		b.ReportMetric(many, "peak-MiB")
		b.ReportMetric(many/few, "memory-ratio")
	}
}
