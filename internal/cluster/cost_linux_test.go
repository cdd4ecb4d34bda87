package cluster_test

import (
	"context"
	"fmt"
	"os"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// BenchmarkAMove plays the same games on one, two and three nodes, with clocks and every
// limit checked. NATS runs in the load's process, so its cost is the rise in that.
func BenchmarkAMove(b *testing.B) {
	postgres, nats := pgtest.Start(b), clustertest.StartNATS(b)
	var nodes []*testbed.Server
	for range 3 {
		nodes = append(nodes, testbed.StartOn(b, postgres.URL, "--nats", nats.ClientURL(),
			"--max-connections-per-address=100000", "--max-players-per-address=100000"))
		for _, rate := range []float64{500, 0} {
			b.Run(fmt.Sprintf("nodes=%d/rate=%v", len(nodes), rate), func(b *testing.B) {
				spent := map[string]time.Duration{}
				meter := func(sign time.Duration) {
					for _, node := range nodes {
						spent["nodes"] += sign * cpuOf(b, node.Pid())
					}
					spent["postgres"] += sign * cpuOf(b, childrenOf(b, postgres.Pid())...)
					spent["load+nats"] += sign * cpuOf(b, os.Getpid())
				}
				report, err := load.Run(b.Context(), load.Config{
					Dialect: acrossNodes(nodes), Variant: rules.Variant{Width: 10, Height: 10, LineLength: 10}, Games: 200, Rate: rate,
					WarmUp: time.Second, Duration: 5 * time.Second, Timeout: testbed.Timeout,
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

// acrossNodes connects each X to the next node in turn, and its O to the node after that.
func acrossNodes(nodes []*testbed.Server) load.Dialect {
	var games atomic.Int64
	var nodeOf sync.Map // load.Client to an index
	return func(ctx context.Context, side rules.Mark, host load.Client) (load.Client, error) {
		var index int64
		if hostIndex, found := nodeOf.Load(host); found {
			index = hostIndex.(int64) + 1
		} else {
			index = games.Add(1)
		}
		client, err := load.Native(nodes[int(index)%len(nodes)].URL, &protocol.Clock{InitialMs: 600_000, IncrementMs: 2000})(ctx, side, host)
		if err == nil {
			nodeOf.Store(client, index)
		}
		return client, err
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
			ids := make([]string, games)
			for i := range ids {
				ids[i] = maker.Create(fmt.Sprintf(`"X":"bot:random","O":"bot:random","paceMs":%d,%s`, pace.Milliseconds(), longGame))
				spectator.Do("watch", ids[i], "")
			}
			fault := time.AfterFunc(2*pace, func() { end(nodes[0].Server) })
			defer fault.Stop()
			b.ReportMetric((longestStill(spectator, ids, 2*pace+15*time.Second) - pace).Seconds(), "s-at-most")
		})
	}
}

// longestStill watches for a while, and returns the longest that a game went without a move.
func longestStill(spectator *testbed.Client, games []string, while time.Duration) (longest time.Duration) {
	moves, movedAt := map[string]int{}, map[string]time.Time{}
	for began := time.Now(); time.Since(began) < while; time.Sleep(20 * time.Millisecond) {
		for _, game := range games {
			since, known := movedAt[game]
			if known {
				longest = max(longest, time.Since(since))
			}
			if n := len(spectator.Await(game, 1).Moves); !known || n != moves[game] {
				moves[game], movedAt[game] = n, time.Now()
			}
		}
	}
	return longest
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
