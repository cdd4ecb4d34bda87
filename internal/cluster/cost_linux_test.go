package cluster_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/load"
	"github.com/tictactoe/tictactoe/internal/testbed"
	"github.com/tictactoe/tictactoe/internal/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/testbed/pgtest"
	"github.com/tictactoe/tictactoe/rules"
)

// BenchmarkCrossingNodes plays the same games with both players on the node that
// owns them, and with O on another. NATS runs in the load's process, so its
// cost is the difference in that.
func BenchmarkCrossingNodes(b *testing.B) {
	postgres, nats := pgtest.Start(b), clustertest.StartNATS(b)
	var nodes [2]*testbed.Server
	for i := range nodes {
		nodes[i] = testbed.StartOn(b, postgres.URL, "--nats", nats.ClientURL(), "--no-limits")
	}
	for _, rate := range []float64{500, 0} {
		for i, place := range []string{"same-node", "O-across"} {
			b.Run(fmt.Sprintf("rate=%v/%s", rate, place), func(b *testing.B) {
				spent := map[string]time.Duration{}
				meter := func(sign time.Duration) {
					spent["nodes"] += sign * cpuOf(b, nodes[0].Pid(), nodes[1].Pid())
					spent["postgres"] += sign * cpuOf(b, childrenOf(b, postgres.Pid())...)
					spent["load+nats"] += sign * cpuOf(b, os.Getpid())
				}
				report, err := load.Run(b.Context(), load.Config{
					Dialect: func(ctx context.Context, side rules.Mark, host load.Client) (load.Client, error) {
						return load.Native(map[rules.Mark]string{rules.X: nodes[0].URL, rules.O: nodes[i].URL}[side])(ctx, side, host)
					},
					Variant: rules.Variant{Width: 10, Height: 10, LineLength: 10}, Games: 200, Rate: rate,
					WarmUp: time.Second, Duration: 5 * time.Second, Patience: testbed.Patience,
					Around: func(measure func()) error { meter(-1); measure(); meter(+1); return nil },
				})
				if err != nil || report.Errors > 0 {
					b.Fatal(err, report)
				}
				for who, cpu := range spent {
					b.ReportMetric(float64(cpu.Microseconds())/float64(report.Moves), who+"-µs/move")
				}
				b.ReportMetric(report.MovesPerSecond, "moves/s")
				b.ReportMetric(report.P50Ms, "p50-ms")
				b.ReportMetric(report.P99Ms, "p99-ms")
			})
		}
	}
}

// BenchmarkLosingANode reports the longest that any of 1,000 games between bots
// stood still, beyond its pace, for a spectator on another node.
func BenchmarkLosingANode(b *testing.B) {
	const games, pace = 1000, 2 * time.Second
	for signal, end := range map[string]func(*testbed.Server){
		"SIGKILL": (*testbed.Server).Kill, "SIGTERM": func(s *testbed.Server) { s.Terminate() },
	} {
		b.Run(signal, func(b *testing.B) {
			nodes := clustertest.Start(b, 3, "--no-limits").Nodes
			maker, spectator := nodes[0].Site.Connect(nodes[0].Site.Person("North")), nodes[1].Site.Connect(anonymous)
			seqs := map[string]int{}
			for range games {
				game := maker.Create(fmt.Sprintf(`"X":"bot:random","O":"bot:random","paceMs":%d,%s`, pace.Milliseconds(), longGame))
				spectator.Do("watch", game, "")
				seqs[game] = 0
			}
			began := time.Now()
			end(nodes[0].Server)
			for game := range seqs {
				seqs[game] = spectator.Await(game, 1).Seq
			}
			for game, seq := range seqs {
				spectator.Await(game, seq+2) // one may have been saved, and not sent
			}
			b.ReportMetric((time.Since(began) - pace).Seconds(), "s-at-most")
		})
	}
}

func cpuOf(b *testing.B, pids ...int) (total time.Duration) {
	for _, pid := range pids {
		stat, err := os.ReadFile(fmt.Sprintf("/proc/%d/stat", pid))
		if err != nil {
			b.Fatal(err)
		}
		_, after, _ := strings.Cut(string(stat), ") ")
		for _, field := range strings.Fields(after)[11:13] { // in user mode and in the kernel
			ticks, _ := strconv.Atoi(field)
			total += time.Duration(ticks) * 10 * time.Millisecond
		}
	}
	return total
}

func childrenOf(b *testing.B, pid int) (children []int) {
	list, err := os.ReadFile(fmt.Sprintf("/proc/%d/task/%[1]d/children", pid))
	if err != nil {
		b.Fatal(err)
	}
	for word := range strings.FieldsSeq(string(list)) {
		child, _ := strconv.Atoi(word)
		children = append(children, child)
	}
	return children
}
