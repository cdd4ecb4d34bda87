package director_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/protocol"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

// background runs a function until stop, or the end of the test.
func background(t *testing.T, run func(context.Context)) (stop func()) {
	ctx, cancel := context.WithCancel(context.Background())
	var running sync.WaitGroup
	running.Go(func() { run(ctx) })
	stop = func() {
		cancel()
		running.Wait()
	}
	t.Cleanup(stop)
	return stop
}

// fakeHub has no rooms. It ties each game as it begins, while it has ties left.
type fakeHub struct {
	store *store.Store
	maker string
	ties  atomic.Int64
}

func (h *fakeHub) Begin(g game.Game) error {
	if h.ties.Add(-1) < 0 {
		return nil
	}
	return h.end(g.ID, protocol.Tie)
}

func (h *fakeHub) Cancel(id string) error { return h.end(id, protocol.Aborted) }

func (h *fakeHub) ConnectedBots(context.Context) ([]protocol.Player, bool) { return nil, true }
func (h *fakeHub) AnyPresent(context.Context, []string) bool               { return false }

func (h *fakeHub) end(id string, status protocol.Status) error {
	g := must(h.store.LoadGame(context.Background(), id))
	g.Seq, g.Status = g.Seq+1, status
	return h.store.SaveGames(context.Background(), game.Change{Kind: game.Ended, Game: g})
}

func newHub(t *testing.T, ties int64) *fakeHub {
	s := must(store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db")))
	t.Cleanup(func() { must(0, s.Close()) })
	background(t, s.Run)
	must(s.HouseBot(t.Context(), "a"))
	must(s.HouseBot(t.Context(), "b"))
	h := &fakeHub{store: s, maker: must(s.HouseBot(t.Context(), "maker")).ID}
	h.ties.Store(ties)
	return h
}

func (h *fakeHub) runDirector(t *testing.T, config director.Config) (d *director.Director, stop func()) {
	config.Store, config.Hub, config.Log = h.store, h, slog.New(slog.DiscardHandler)
	config.HouseBots, config.Counted = map[string]bool{"a": false, "b": false}, func(int) {}
	d = director.New(config)
	return d, background(t, d.Run)
}

func sixGames() tournament.Settings {
	return tournament.Settings{Entrants: []string{"a", "b"}, Games: 6, OpeningMoves: new(0), Concurrency: 1}
}

// wantAfterAMinute checks a tournament's report, and that its export has as many games.
func wantAfterAMinute(t *testing.T, d *director.Director, id string, status tournament.Status, games int) {
	t.Helper()
	time.Sleep(time.Minute)
	report := must(d.Report(t.Context(), id))
	var export strings.Builder
	must(0, d.Export(t.Context(), &export, report, "games.jsonl"))
	want(t, "the status", report.Status, status)
	want(t, "results", report.Games, games)
	want(t, "exported games", strings.Count(export.String(), "\n"), games)
}

func TestAStoppedTournamentResumesWhereItWas(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		hub := newHub(t, 2)
		d, _ := hub.runDirector(t, director.Config{})
		id := must(d.Create(t.Context(), hub.maker, "key", sixGames(), nil)).ID
		want(t, "the id for the same key", must(d.Create(t.Context(), hub.maker, "key", sixGames(), nil)).ID, id)
		wantAfterAMinute(t, d, id, tournament.Running, 2)

		_, err := d.Stop(t.Context(), "another", id)
		want(t, "another's stop is refused", err != nil, true)
		want(t, "the status", must(d.Stop(t.Context(), hub.maker, id)).Status, tournament.Stopped)
		want(t, "games in play", len(must(hub.store.GamesInPlay(t.Context(), id))), 0)

		hub.ties.Store(4)
		must(d.Resume(t.Context(), hub.maker, id))
		wantAfterAMinute(t, d, id, tournament.Finished, 6)
	})
}

func TestARestartResumesEveryTournamentButTheOrganisers(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		hub := newHub(t, 3)
		d, stop := hub.runDirector(t, director.Config{})
		id := must(d.Create(t.Context(), hub.maker, "", sixGames(), nil)).ID
		wantAfterAMinute(t, d, id, tournament.Running, 3)
		stop()

		hub.ties.Store(1)
		d, stop = hub.runDirector(t, director.Config{})
		wantAfterAMinute(t, d, id, tournament.Running, 4)
		stop()

		d, _ = hub.runDirector(t, director.Config{Organiser: hub.maker})
		wantAfterAMinute(t, d, id, tournament.Stopped, 4)
	})
}

// takeover is a cluster in which another node directs everything until died is closed.
type takeover struct {
	director.SingleNode
	died chan struct{}
}

func (c takeover) ClaimTournament(ctx context.Context, _ string) (context.Context, error) {
	select {
	case <-c.died:
		return ctx, nil
	default:
		return nil, errors.New("another node has it")
	}
}

func (c takeover) WatchOrphans(ctx context.Context, adopt func()) {
	<-c.died
	adopt()
	<-ctx.Done()
}

func TestATournamentIsPlayedOnlyOnceItIsClaimed(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		hub, cluster := newHub(t, 6), takeover{died: make(chan struct{})}
		d, _ := hub.runDirector(t, director.Config{Cluster: cluster})
		id := must(d.Create(t.Context(), hub.maker, "", sixGames(), nil)).ID
		wantAfterAMinute(t, d, id, tournament.Running, 0)
		close(cluster.died)
		wantAfterAMinute(t, d, id, tournament.Finished, 6)
	})
}

// staleStore says that one tournament's results are stale.
type staleStore struct {
	*store.Store
	id        string
	gamesGone bool
	replaced  chan tournament.Results
}

func (s staleStore) StaleTournaments(context.Context) ([]string, error) { return []string{s.id}, nil }

func (s staleStore) ReplaceStaleResults(_ context.Context, _ string, results tournament.Results) error {
	s.replaced <- results
	return nil
}

func (s staleStore) GamesBySlot(ctx context.Context, id string, from, limit int) ([]game.Game, error) {
	if s.gamesGone {
		return nil, nil
	}
	return s.Store.GamesBySlot(ctx, id, from, limit)
}

func TestStaleResultsAreCountedAgainWithTheirGamesOrWithout(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		hub := newHub(t, 6)
		d, stop := hub.runDirector(t, director.Config{})
		id := must(d.Create(t.Context(), hub.maker, "", sixGames(), nil)).ID
		wantAfterAMinute(t, d, id, tournament.Finished, 6)
		stop()
		report := must(hub.store.Tournament(t.Context(), id))
		report.Standings[0].Elo, report.History = new(999.0), nil
		must(0, hub.store.SaveTournament(t.Context(), id, report.Status, report.Results))

		for gamesGone, moments := range map[bool]int{false: 3, true: 1} {
			stale := staleStore{hub.store, id, gamesGone, make(chan tournament.Results)}
			background(t, director.New(director.Config{Store: stale, Hub: hub}).Run)
			results := <-stale.replaced
			want(t, "the games", results.Games, 6)
			want(t, "the rating", *results.Standings[0].Elo, 0)
			want(t, "the moments", len(results.History), moments)
		}
	})
}
