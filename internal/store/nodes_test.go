package store

import (
	"fmt"
	"reflect"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// twoNodes share a new database, and each has a long lease.
func twoNodes(t *testing.T) (a, b *Store) {
	t.Parallel()
	url := pgtest.Database(t)
	a, b = must(OpenAsNode(t.Context(), url)), must(OpenAsNode(t.Context(), url))
	for _, node := range []*Store{a, b} {
		keepRunning(t, node)
		renew(t, node, time.Hour)
	}
	return a, b
}

func renew(t *testing.T, s *Store, lease time.Duration) string {
	unbroken := must(s.Renew(t.Context(), lease, 1))
	var others []string
	for _, other := range must(s.OtherLeases(t.Context())) {
		others = append(others, other.Node)
	}
	return fmt.Sprint(unbroken, others)
}

func claim(t *testing.T, s *Store, game string) string {
	now := time.Now()
	owner, takenAt, err := s.ClaimGame(t.Context(), game, now)
	takenOver := takenAt.Equal(now)
	return fmt.Sprint(must(owner, err), " ", takenOver)
}

func TestALeaseLastsUntilItLapsesOrIsGivenUp(t *testing.T) {
	a, b := twoNodes(t)
	expect(t, "in time", renew(t, a, -time.Second), "true ["+b.Node()+"]")
	expect(t, "beside a lapsed node", renew(t, b, time.Hour), "true []")
	must(0, b.ReleaseLease(t.Context()))
	expect(t, "late, and alone", renew(t, a, time.Hour), "false []")
}

func TestANodeSavesOnlyTheGamesThatItOwns(t *testing.T) {
	a, b := twoNodes(t)
	g := newPlayedGame(t, a, "g")
	refused := func(who string, s *Store) {
		t.Helper()
		ended := moved(g)
		ended.Status = protocol.Tie
		expectError(t, "a move by "+who, saveGames(t.Context(), s, moved(g)), game.ErrConflict)
		expectError(t, "an end by "+who, saveGames(t.Context(), s, newGame("rematch"), ended), game.ErrConflict)
		expectGames(t, s, g)
	}
	due := func(s *Store) int { return len(must(s.DueGames(t.Context(), time.Now()))) }
	refused("a node that has not claimed it", a)
	expect(t, "the first claim", claim(t, a, "g"), a.Node()+" false")
	expect(t, "a claim against a lease", claim(t, b, "g"), a.Node()+" false")
	expect(t, "due at each", []int{due(a), due(b)}, []int{1, 0})
	refused("another node", b)
	g = moved(g)
	must(0, saveGames(t.Context(), a, g))

	renew(t, a, -time.Second)
	expect(t, "due without an owner", due(b), 1)
	expect(t, "a claim after the lease", claim(t, b, "g"), b.Node()+" true")
	renew(t, a, time.Hour)
	refused("the node that lost it", a)
	must(0, saveGames(t.Context(), b, moved(g)))

	for _, id := range []string{"rematch", "\x00\xff"} {
		_, _, err := a.ClaimGame(t.Context(), id, time.Now())
		expectError(t, "claiming no game", err, game.ErrNotFound)
	}
}

func TestANodeSavesOnlyTheTournamentsThatItOwns(t *testing.T) {
	a, b := twoNodes(t)
	ctx := t.Context()
	newTournament(t, a, "t", "", newPerson(t, a, "North"))
	save := func(s *Store, status tournament.Status, games int) error {
		return s.SaveTournament(ctx, "t", status, tournament.Results{Games: games})
	}
	expectError(t, "a node that has not claimed it", save(a, tournament.Running, 9), sqldb.ErrUnchanged)
	expect(t, "the first claim", must(a.ClaimTournament(ctx, "t")), a.Node())
	expect(t, "a claim against a lease", must(b.ClaimTournament(ctx, "t")), a.Node())
	must(0, save(a, tournament.Running, 1))
	expectError(t, "another node", save(b, tournament.Stopped, 9), sqldb.ErrUnchanged)

	must(0, a.ReleaseLease(ctx))
	expect(t, "a claim after the lease", must(b.ClaimTournament(ctx, "t")), b.Node())
	renew(t, a, time.Hour)
	expectError(t, "the node that lost it", save(a, tournament.Finished, 9), sqldb.ErrUnchanged)
	expect(t, "games", must(a.Tournament(ctx, "t")).Games, 1)

	must(0, save(b, tournament.Stopped, 2))
	expectError(t, "claiming a stopped one", errorOf(a.ClaimTournament(ctx, "t")), tournament.ErrNotFound)
	expectError(t, "the last owner, once it is stopped", save(b, tournament.Running, 9), sqldb.ErrUnchanged)
	must(0, a.ChangeTournamentStatus(ctx, "t", tournament.Stopped, tournament.Running, tournament.Results{Games: 2}))
	must(0, b.ChangeTournamentStatus(ctx, "t", tournament.Stopped, tournament.Running, tournament.Results{Games: 9}))
	expect(t, "games after two requests to resume", must(a.Tournament(ctx, "t")).Games, 2)
	expect(t, "the owner once resumed", must(b.ClaimTournament(ctx, "t")), a.Node())
}

func TestNodesThatRateOnePlayerLoseNoUpdate(t *testing.T) {
	a, b := twoNodes(t)
	const rounds = 10
	champion, want := newPerson(t, a, "North"), rating.Newcomer
	for round := range rounds {
		var wins []game.Game
		for _, node := range []*Store{a, b} { // each over a newcomer, so that their order does not matter
			g := newMatch(t, node, fmt.Sprint(node.Node(), round), small, champion, newPerson(t, node, "South"))
			claim(t, node, g.ID)
			wins, want = append(wins, g), want.After(rating.Result{Opponent: rating.Newcomer, Score: 1})
		}
		var saving sync.WaitGroup
		for i, node := range []*Store{a, b} {
			saving.Go(func() { expectError(t, "a win", saveGames(t.Context(), node, wins[i]), nil) })
		}
		saving.Wait()
	}
	expect(t, "the champion", must(a.StandingsAt(t.Context(), champion.ID, time.Time{})), []account.Standing{standing(champion, small, want, 2*rounds)})
}

func TestANodeThatReleasesItsLeaseHandsOverItsGames(t *testing.T) {
	a, b := twoNodes(t)
	g := moved(newPlayedGame(t, a, "g"))
	claim(t, a, "g")
	g.ChangedAt = time.Now()
	must(0, saveGames(t.Context(), a, g))
	must(0, a.ReleaseLease(t.Context()))
	must(0, saveGames(t.Context(), b, moved(g)))
	_, takenAt, err := b.ClaimGame(t.Context(), "g", time.Time{})
	expect(t, "whether the gap is remembered", must(takenAt, err).Before(g.ChangedAt.Truncate(time.Millisecond)), false)
}

func TestALeaseIsRevokedOnlyIfItsNodeHasNoConnection(t *testing.T) {
	a, b := twoNodes(t)
	g := moved(newPlayedGame(t, a, "g"))
	claim(t, a, "g")
	g.ChangedAt = time.Now()
	must(0, saveGames(t.Context(), a, g))
	revoke := func() string {
		revoked, games, err := b.RevokeLease(t.Context(), a.Node())
		return fmt.Sprint(must(revoked, err), games)
	}
	expect(t, "while it is connected", revoke(), "false 0")
	expect(t, "the owner", claim(t, b, "g"), a.Node()+" false")

	must(b.db.Writer.Exec(`SELECT pg_terminate_backend(pid, 30000) FROM pg_locks WHERE (classid, objid) IN
		(SELECT classid, objid FROM pg_locks WHERE locktype = 'advisory' AND database =
			(SELECT oid FROM pg_database WHERE datname = current_database())
		EXCEPT SELECT classid, objid FROM pg_locks WHERE pid = pg_backend_pid())`))
	expect(t, "connected", must(b.IsConnected(t.Context(), a.Node())), false)
	expect(t, "once it is not", revoke(), "true 1")
	expect(t, "a second time", revoke(), "false 0")
	must(0, saveGames(t.Context(), b, moved(g)))
	unbroken, err := a.Renew(t.Context(), time.Hour, 1)
	if err != nil { // from the connection that was ended
		unbroken = must(a.Renew(t.Context(), time.Hour, 1))
	}
	expect(t, "unbroken, when it comes back", unbroken, false)
}

func TestANodeThatRenewsInMidTakeoverLearnsOfIt(t *testing.T) {
	a, b := twoNodes(t)
	newPlayedGame(t, a, "g")
	claim(t, a, "g")
	renew(t, a, -time.Second)
	must(a.db.Writer.Exec(`CREATE FUNCTION slow() RETURNS trigger AS $$ BEGIN PERFORM pg_sleep(1); RETURN NEW; END $$ LANGUAGE plpgsql;
		CREATE TRIGGER slow AFTER UPDATE OF owner ON games FOR EACH ROW EXECUTE FUNCTION slow()`))
	taken := make(chan string)
	go func() { taken <- claim(t, b, "g") }()
	for len(must(a.ids(t.Context(), `SELECT 'x' FROM games WHERE owner = $1 OR EXISTS
		(SELECT FROM pg_stat_activity WHERE wait_event = 'PgSleep' AND datname = current_database())`, b.Node()))) == 0 {
		runtime.Gosched()
	}
	renew(t, a, time.Hour)
	expect(t, "what the old owner reads", claim(t, a, "g"), b.Node()+" false")
	expect(t, "what the new one does", <-taken, b.Node()+" true")
}

func expectGames(t *testing.T, s *Store, games ...game.Game) {
	t.Helper()
	listed, _, err := s.ListGames(t.Context(), Listing{Limit: 1000})
	for _, want := range games {
		i := slices.IndexFunc(listed, func(g game.Game) bool { return reflect.DeepEqual(g, want) })
		if got := must(s.LoadGame(t.Context(), want.ID)); !reflect.DeepEqual(got, want) || err != nil || (i >= 0) != (want.Status == protocol.Play) {
			t.Fatalf("got  %+v\nwant %+v\nlisted at %d, %v", got, want, i, err)
		}
	}
}
