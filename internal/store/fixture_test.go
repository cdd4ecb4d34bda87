package store_test

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
)

// fixture is the expected.json beside a database that a release wrote.
type fixture struct {
	Tokens map[string]string `json:"tokens"` // by their players' names
	Games  map[string]string `json:"games"`  // ids, by what is special about each
	Link   string            `json:"link"`
	Read   object            `json:"read"`
}

type object = map[string]any

var sqliteFiles = []string{"tictactoe.db", "tictactoe.db-wal"}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestTheDatabasesOfEveryReleaseOpenWhole(t *testing.T) {
	folders := must(filepath.Glob(filepath.Join("testdata", "format*")))
	if len(folders) == 0 {
		t.Fatal("there are no fixtures")
	}
	t.Parallel()
	for _, folder := range folders {
		var want fixture
		decode(must(os.ReadFile(filepath.Join(folder, "expected.json"))), &want)
		if filepath.Base(folder) == "format1" {
			want.dropOldStatistics()
		}
		for kind, load := range map[string]func(*testing.T, string) string{
			"SQLite": copySQLite, "PostgreSQL": loadPostgres, "migrated": transferred,
		} {
			t.Run(filepath.Base(folder)+"/"+kind, func(t *testing.T) {
				t.Parallel()
				database := load(t, folder)
				expectWithin(t, "read", want.read(t, database), want.Read)

				site := testbed.Serve(t, func(c *app.Config) { c.Database = database })
				var me, game object
				decode([]byte(site.Request("GET", "/v1/me", "", "Authorization: Bearer "+want.Tokens["North"]).Body), &me)
				decode([]byte(site.Request("GET", "/v1/games/"+want.Games["won"], "").Body), &game)
				expectWithin(t, "/v1/me", me["player"], want.Read["player North"].(object)["player"])
				expectWithin(t, "/v1/games", game, want.Read["game won"].(object)["state"])
			})
		}
	}
}

// dropOldStatistics leaves out the figures that format 1 computed without a joint fit.
func (f *fixture) dropOldStatistics() {
	for _, read := range f.Read {
		fields, _ := read.(object)
		report, isTournament := fields["report"].(object)
		if !isTournament {
			continue
		}
		delete(report, "los")
		for _, moment := range report["history"].([]any) {
			delete(moment.(object), "elo")
		}
		for _, standing := range report["standings"].([]any) {
			for _, name := range []string{"elo", "eloError", "eloNote"} {
				delete(standing.(object), name)
			}
		}
	}
}

func TestFormatOnesGamesGetTheirPolicies(t *testing.T) {
	t.Parallel()
	folder := filepath.Join("testdata", "format1")
	var f fixture
	decode(must(os.ReadFile(filepath.Join(folder, "expected.json"))), &f)
	for kind, load := range map[string]func(*testing.T, string) string{"SQLite": copySQLite, "PostgreSQL": loadPostgres} {
		t.Run(kind, func(t *testing.T) {
			s, stop := run(t, load(t, folder))
			defer stop()
			var games []game.Game
			for _, id := range f.Games {
				games = append(games, must(s.LoadGame(t.Context(), id)))
			}
			reports, _, err := s.ListTournaments(t.Context(), "", 100)
			for _, report := range must(reports, err) {
				games = append(games, must(s.GamesBySlot(t.Context(), report.ID, 0, 100))...)
			}
			origins := map[string]bool{}
			for _, g := range games {
				origin, want := "friends", game.Policy{Public: g.Policy.Public, Pace: g.Policy.Pace} // format 1 has these two
				switch {
				case g.Matched:
					origin, want.Rated, want.Claimable, want.FirstMoveTime = "a seek", true, true, 30*time.Second
				case g.Slot.Tournament != "":
					origin, want.Public, want.NoTakebacks, want.NoRematch, want.Compulsory = "a tournament", true, true, true, true
				}
				origins[origin] = true
				if g.Policy != want {
					t.Errorf("a game from %s has %+v, want %+v", origin, g.Policy, want)
				}
			}
			if len(origins) != 3 {
				t.Errorf("the fixture has games only from %v", origins)
			}
		})
	}
}

func run(t *testing.T, database string) (s *store.Store, stop func()) {
	s = must(store.Open(t.Context(), database))
	ctx, cancel := context.WithCancel(t.Context())
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	return s, func() {
		cancel()
		running.Wait()
		must(0, s.Close())
	}
}

func copySQLite(t *testing.T, folder string) string {
	to := t.TempDir()
	for _, name := range sqliteFiles {
		packed := must(gzip.NewReader(bytes.NewReader(must(os.ReadFile(filepath.Join(folder, name+".gz"))))))
		must(0, os.WriteFile(filepath.Join(to, name), must(io.ReadAll(packed)), 0o600))
	}
	return filepath.Join(to, sqliteFiles[0])
}

func loadPostgres(t *testing.T, folder string) string {
	url := pgtest.Database(t)
	return must(url, pgtest.Execute(url, string(must(os.ReadFile(filepath.Join(folder, "postgres.sql"))))))
}

func transferred(t *testing.T, folder string) string {
	url := pgtest.Database(t)
	must(store.Transfer(t.Context(), copySQLite(t, folder), url))
	return url
}

// read returns all that the store finds, as JSON would give it back. No server
// runs, so no deadline ends a game. It spends the link.
func (f *fixture) read(t *testing.T, database string) (found object) {
	ctx := t.Context()
	s, stop := run(t, database)
	defer stop()

	linked, _, err := s.UseLink(ctx, f.Link)
	all := object{"server": s.ID(), "link": must(linked, err)}
	for name, token := range f.Tokens {
		player := must(s.PlayerByToken(ctx, token))
		var ids []string
		games, _, err := s.ListGames(ctx, store.Listing{Player: player.ID, Viewer: player.ID, Limit: 100})
		for _, g := range must(games, err) {
			ids = append(ids, g.ID)
		}
		var ratings []object
		for _, r := range must(s.StandingsAt(ctx, player.ID, time.Time{})) {
			ratings = append(ratings, object{
				"variant": r.Variant, "games": r.Games, "rating": r.Rating.Value, "deviation": r.Rating.Deviation, "volatility": r.Rating.Volatility,
			})
		}
		all["player "+name] = object{"player": player, "games": ids, "ratings": ratings}
	}
	for name, id := range f.Games {
		all["game "+name] = describe(must(s.LoadGame(ctx, id)))
	}
	reports, _, err := s.ListTournaments(ctx, "", 100)
	for _, report := range must(reports, err) {
		var games []object
		for _, g := range must(s.GamesBySlot(ctx, report.ID, 0, 100)) {
			games = append(games, describe(g))
		}
		all["tournament "+string(report.Status)] = object{"report": report, "games": games}
	}
	decode(must(json.Marshal(all)), &found)
	return found
}

// describe adds what clients are not shown, under names that outlast those in Go.
func describe(g game.Game) object {
	return object{
		"state": g.State(game.Moment{Now: g.TurnBegan}), "key": g.Key, "boardSeq": g.BoardSeq, "underway": g.Underway,
		"house": []bool{g.Seats.X.House, g.Seats.O.House},
		"slot":  []any{g.Slot.Number, g.Slot.Round, g.Slot.Seed},
		"times": []int64{g.CreatedAt.UnixMilli(), g.TurnBegan.UnixMilli(), g.ChangedAt.UnixMilli()},
	}
}

// decode keeps every digit of a number.
func decode(data []byte, into any) {
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.UseNumber()
	must(0, decoder.Decode(into))
}

// expectWithin compares decoded JSON, but lets got have fields that want lacks.
func expectWithin(t *testing.T, path string, got, want any) {
	t.Helper()
	switch want := want.(type) {
	case object:
		fields, _ := got.(object)
		for name, value := range want {
			expectWithin(t, path+"/"+name, fields[name], value)
		}
	case []any:
		items, _ := got.([]any)
		if len(items) != len(want) {
			t.Errorf("%s is %v, want %v", path, got, want)
			return
		}
		for i, value := range want {
			expectWithin(t, fmt.Sprint(path, "/", i), items[i], value)
		}
	default:
		if got != want {
			t.Errorf("%s is %v, want %v", path, got, want)
		}
	}
}
