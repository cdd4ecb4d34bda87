package server_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/server"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// withHistory serves so many rated games, among a tenth as many players. One
// of them, who is returned, is in every fifth.
func withHistory(b *testing.B, games int) (*testbed.Embedded, testbed.Identity) {
	path := filepath.Join(b.TempDir(), "history.db")
	db, err := store.Open(b.Context(), path)
	if err != nil {
		b.Fatal(err)
	}
	ctx, stop := context.WithCancel(b.Context())
	var running errgroup.Group
	running.Go(func() error { db.Run(ctx); return db.Close() })
	concurrently := func(count int, do func(int) error) {
		var writers errgroup.Group
		writers.SetLimit(500)
		for i := range count {
			writers.Go(func() error { return do(i) })
		}
		if err := writers.Wait(); err != nil {
			b.Fatal(err)
		}
	}

	players := make([]testbed.Identity, games/10)
	concurrently(len(players), func(i int) (err error) {
		players[i].Player, players[i].Token, err = db.CreatePlayer(ctx, fmt.Sprint("Player ", i), false)
		return err
	})
	concurrently(games, func(i int) error {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		x := min(i%5, 1) * random.IntN(len(players)/2)
		o := len(players)/2 + random.IntN(len(players)/2)
		game, err := room.Start(room.Game{
			ID: fmt.Sprintf("%08x-0000-4000-8000-%012x", random.Uint32(), i), Public: true, Matched: true,
			Seats: protocol.Sides[room.Seat]{X: room.Seat{Player: players[x].Player, Taken: true}, O: room.Seat{Player: players[o].Player, Taken: true}},
		}, rules.Game{}.Variant(), []rules.Cell{{X: 1, Y: 1}, {}}, time.Now())
		if i%(games/20) != 1 { // twenty are live
			game.Status, game.Winner, game.Reason = protocol.Win, rules.X+rules.Mark(random.IntN(2)), protocol.ReasonResign
		} else {
			game.Matched = false
		}
		if err != nil {
			return err
		}
		return db.SaveGames(ctx, game)
	})
	stop()
	if err := running.Wait(); err != nil {
		b.Fatal(err)
	}
	return testbed.Serve(b, func(c *server.Config) { c.Database = path }), players[0]
}

// BenchmarkHistory asks two servers for each page in turn, and reports how much
// longer the one with 100,000 stored games takes than the one with 10,000.
func BenchmarkHistory(b *testing.B) {
	small, smallRegular := withHistory(b, 10_000)
	large, largeRegular := withHistory(b, 100_000)
	for name, path := range map[string]func(testbed.Identity) string{
		"lobby":       func(testbed.Identity) string { return "/" },
		"player":      func(id testbed.Identity) string { return "/p/" + id.Player.ID },
		"leaderboard": func(testbed.Identity) string { return "/leaderboard" },
	} {
		b.Run(name, func(b *testing.B) {
			timed := func(site *testbed.Embedded, id testbed.Identity) time.Duration {
				began := time.Now()
				if status := site.Request("GET", path(id), "", id.Header()).Status; status != http.StatusOK {
					b.Fatalf("got %d", status)
				}
				return time.Since(began)
			}
			var few, many time.Duration
			for b.Loop() {
				few, many = few+timed(small, smallRegular), many+timed(large, largeRegular)
			}
			b.ReportMetric(many.Seconds()/few.Seconds(), "ratio")
		})
	}
}
