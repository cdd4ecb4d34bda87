package viewertest

import (
	"context"
	"encoding/json"
	"flag"
	"fmt"
	"net/http"
	"os/exec"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

var (
	viewers  = flag.Int("viewers", 1000, "how many view the tournament")
	duration = flag.Duration("duration", 15*time.Second, "how long each measurement lasts")
)

func TestMain(m *testing.M) { testbed.Main(m) }

// startTournament begins a round robin of thirty bots, with the form's settings.
func startTournament(ctx context.Context, b *testing.B, site *testbed.Site, running *sync.WaitGroup) string {
	var names []string
	for i := range 30 {
		names = append(names, fmt.Sprint("bot-", i))
		conn, err := protocol.Dial(ctx, site.URL, protocol.DialOptions{Token: site.Bot(names[i]).Token})
		if err != nil {
			b.Fatal(err)
		}
		strategy, _ := bots.House("easy", bots.Options{Seed: uint64(i)})
		running.Go(func() {
			defer conn.Close()
			_ = bots.Play(ctx, conn, strategy)
		})
	}
	entrants, _ := json.Marshal(names)
	testbed.Eventually(b, "the bots are connected", func() bool { return site.Metric("tictactoe_connections") == 30 })
	return site.StartTournament(site.Person("North"), `"width":6,"height":6,"lineLength":4,"paceMs":400,"seed":1,"entrants":`+string(entrants)).ID
}

// measureMoves plays games of its own, in a process that the viewers do not slow.
func measureMoves(b *testing.B, server *testbed.Server) (report load.Report) {
	output, err := exec.Command(testbed.Binary(b), "load", server.Addr, "--games", "20", "--rate", "200", "--duration", duration.String(), "--json").Output()
	if err == nil {
		err = json.Unmarshal(output, &report)
	}
	if err != nil {
		b.Fatalf("%v: %s", err, output)
	}
	return report
}

// BenchmarkViewers reports the p99 of a move while a tournament runs: with no
// viewers, with viewers who behave as its page does, and then with those viewers
// following every board on sockets although the page has stopped doing so.
func BenchmarkViewers(b *testing.B) {
	for b.Loop() {
		server := testbed.Start(b, "--no-limits")
		ctx, stop := context.WithCancel(b.Context())
		var running sync.WaitGroup
		b.Cleanup(running.Wait)
		a := &audience{
			url: server.URL, tournament: startTournament(ctx, b, testbed.Visit(b, server.URL), &running),
			http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 2 * *viewers, DisableCompression: true}},
		}
		time.Sleep(4 * pollEvery) // past the start of the tournament, as for the others
		alone := measureMoves(b, server).P99Ms
		b.ReportMetric(alone, "alone-p99-ms")
		measureWith := func(name string, view func(context.Context)) {
			a.gather(ctx, &running, view)
			time.Sleep(4 * pollEvery)
			p99 := measureMoves(b, server).P99Ms
			b.ReportMetric(p99, name+"-p99-ms")
			b.ReportMetric(p99/alone, name+"-ratio")
		}
		measureWith("page", a.view)
		measureWith("sockets", a.watch)
		b.ReportMetric(float64(a.answers.Load()), "answers")
		b.ReportMetric(float64(a.faults.Load()), "faults")
		stop()
		running.Wait()
		server.Kill()
	}
}
