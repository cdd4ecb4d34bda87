package app_test

import (
	"context"
	"fmt"
	"io"
	"math/rand/v2"
	"net/http"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// history is how much a database holds.
type history struct {
	games, tournaments, entrants int
}

// withHistory stores games among a tenth as many players. The regular is in every
// fifth, and the recluse in a tenth, which are private. Another tenth are of the
// tournament "t0". Twenty are live, and the rest are rated.
func withHistory(t testing.TB, h history) (database string, regular, recluse testbed.Identity) {
	database = filepath.Join(t.TempDir(), "history.db")
	db, err := store.Open(t.Context(), database)
	if err != nil {
		t.Fatal(err)
	}
	ctx, stop := context.WithCancel(t.Context())
	var running errgroup.Group
	running.Go(func() error { db.Run(ctx); return db.Close() })
	concurrently := func(count int, do func(int) error) {
		var writers errgroup.Group
		writers.SetLimit(500)
		for i := range count {
			writers.Go(func() error { return do(i) })
		}
		if err := writers.Wait(); err != nil {
			t.Fatal(err)
		}
	}

	players := make([]testbed.Identity, h.games/10+1)
	concurrently(len(players), func(i int) (err error) {
		players[i].Player, players[i].Token, err = db.CreatePlayer(ctx, fmt.Sprint("Player ", i), false)
		return err
	})
	regular, recluse, players = players[1], players[0], players[1:]
	concurrently(h.tournaments, func(i int) error {
		return db.CreateTournament(ctx, stoppedTournament(fmt.Sprint("t", i), regular.Player.ID, h.entrants), "", nil)
	})
	concurrently(h.games, func(i int) error {
		random := rand.New(rand.NewPCG(1, uint64(i)))
		x := min(i%5, 1) * random.IntN(len(players)/2)
		o := len(players)/2 + random.IntN(len(players)/2)
		g, err := game.Start(game.Game{
			ID: historicGame(i), Policy: game.Policy{Public: true},
			Seats: protocol.Sides[game.Seat]{X: game.Seat{Player: players[x].Player, Taken: true}, O: game.Seat{Player: players[o].Player, Taken: true}},
		}, rules.Game{}.Variant(), []rules.Cell{{X: 1, Y: 1}, {}}, time.Now())
		if err != nil {
			return err
		}
		if i%(h.games/20) == 1 {
			return db.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
		}
		switch i % 10 {
		case 2:
			g.Policy.Public, g.Seats.X.Player = false, recluse.Player
		case 3:
			g.Slot = game.Slot{Tournament: "t0", Number: i/10 + 1}
		default:
			g.Matched, g.Policy.Rated = true, true
		}
		created := game.Change{Kind: game.Created, Game: g}
		g.Seq, g.Status, g.Winner, g.Reason = 2, protocol.Win, rules.X+rules.Mark(random.IntN(2)), protocol.ReasonResign
		return db.SaveGames(ctx, created, game.Change{Kind: game.Ended, Game: g})
	})
	stop()
	if err := running.Wait(); err != nil {
		t.Fatal(err)
	}
	return database, regular, recluse
}

func historicGame(i int) string {
	return fmt.Sprintf("%08x-0000-4000-8000-%012x", rand.NewPCG(2, uint64(i)).Uint64()>>32, i)
}

func stoppedTournament(id, maker string, entrants int) tournament.Report {
	r := tournament.Report{ID: id, Status: tournament.Stopped, Maker: maker, CreatedAt: time.UnixMilli(1000)}
	for i := range entrants {
		r.Settings.Entrants = append(r.Settings.Entrants, fmt.Sprint("bot-", i))
		r.Standings = append(r.Standings, tournament.Standing{Rank: 1, Name: r.Settings.Entrants[i]})
	}
	r.Settings, _ = r.Settings.Completed()
	r.Settings.Concurrency, r.Planned, r.Round, r.Rounds, r.History = 1, 1, 1, 1, []tournament.Moment{}
	r.Crosstable = slices.Repeat([][]tournament.Score{make([]tournament.Score, entrants)}, entrants)
	return r
}

// BenchmarkHistory asks two servers for each route in turn, and reports how much
// longer the one that stores ten times as much takes. An export of games is ten
// times as long too, so its ratio is for each byte.
//
// "ratio" is of the means, and counts answers that were shared. "built-ratio" is of
// the first answers after a pause in which what is shared about a tournament expires.
func BenchmarkHistory(b *testing.B) {
	type site struct {
		*testbed.Embedded
		regular, recluse testbed.Identity
	}
	serve := func(h history) site {
		database, regular, recluse := withHistory(b, h)
		return site{testbed.Serve(b, func(c *app.Config) { c.Database = database }), regular, recluse}
	}
	sites := []site{serve(history{10_000, 20, 64}), serve(history{100_000, 200, 64})}
	for _, route := range []string{
		"/", "/tv", "/p/REGULAR", "/p/RECLUSE", "/leaderboard", "/t", "/t/t0", "/dashboard", "/metrics",
		"/g/GAME", "/g/GAME/board.svg", "/g/GAME/board.png", "/v1/games/GAME", "/v1/games/GAME/analysis",
		"/v1/me", "/v1/bots", "/v1/leaderboard", "/v1/games", "/v1/games?player=REGULAR", "/v1/games?tournament=t0",
		"/v1/tournaments?limit=200", "/v1/tournaments/t0", "/v1/tournaments/t0/standings.csv", "/v1/tournaments/t0/games.jsonl",
	} {
		timed := func(b *testing.B, s site) float64 {
			path := strings.NewReplacer("REGULAR", s.regular.Player.ID, "RECLUSE", s.recluse.Player.ID, "GAME", historicGame(0)).Replace(route)
			request, _ := http.NewRequest(http.MethodGet, s.URL+path, nil)
			request.Header.Set("Authorization", "Bearer "+s.regular.Token)
			began := time.Now()
			response, err := s.HTTP.Do(request)
			if err != nil || response.StatusCode != http.StatusOK {
				b.Fatalf("got %v, %v", response, err)
			}
			defer response.Body.Close()
			size, _ := io.Copy(io.Discard, response.Body)
			if strings.HasSuffix(route, "games.jsonl") {
				return time.Since(began).Seconds() / float64(size)
			}
			return time.Since(began).Seconds()
		}
		b.Run(strings.ReplaceAll(route, "/", "_"), func(b *testing.B) {
			var few, many float64
			for b.Loop() {
				few, many = few+timed(b, sites[0]), many+timed(b, sites[1])
			}
			b.ReportMetric(many/few, "ratio")
			if strings.HasSuffix(route, "/t0") {
				few, many = 0, 0
				for range 8 {
					time.Sleep(time.Second / 2)
					few, many = few+timed(b, sites[0]), many+timed(b, sites[1])
				}
				b.ReportMetric(many/few, "built-ratio")
			}
		})
	}
}
