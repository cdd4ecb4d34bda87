package sqlite_test

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"database/sql"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/store/sqlite"
	"github.com/tictactoe/tictactoe/protocol"
)

// afterCrash opens what would be on disk if the process ended now.
func afterCrash(t *testing.T, path string) running {
	remains := newPath(t)
	for _, suffix := range []string{"", "-wal"} {
		must(0, os.WriteFile(remains+suffix, must(os.ReadFile(path+suffix)), 0o600))
	}
	s, _ := run(t, remains)
	return s
}

func TestMovesInTheJournalAreReadAndSurviveLapsAndCrashes(t *testing.T) {
	path := newPath(t)
	s, stop := run(t, path)
	sqlite.SetRingSlots(s.db, 8)
	games := make([]game.Game, 60)
	for i := range games {
		games[i] = newPlayedGame(t, s, fmt.Sprint(i))
	}
	chance := rand.New(rand.NewPCG(1, 1))
	for round := range 150 {
		var saving sync.WaitGroup
		for _, i := range chance.Perm(1 + chance.IntN(len(games))) { // the last games move seldom, and are lapped
			g := moved(games[i])
			if kind := chance.IntN(200); kind < 20 || games[i].Status.Over() {
				g = games[i]
				g.Seq, g.Offers = g.Seq+1, []protocol.OpenOffer{{What: protocol.ProposeDraw, By: 1}}
			} else if kind == 20 {
				g.Status = protocol.Tie
			}
			games[i] = g
			saving.Go(func() {
				must(0, saveGames(t.Context(), s, g))
				if err := saveGames(t.Context(), s, g); !errors.Is(err, game.ErrConflict) {
					t.Errorf("saving %s twice gave %v", g.ID, err)
				}
			})
		}
		saving.Wait()
		if round%30 == 0 {
			expectGames(t, s, games...)
			expectGames(t, afterCrash(t, path), games...)
		}
	}
	for range 8 {
		games = append(games, newPlayedGame(t, s, fmt.Sprint(len(games))))
	}
	if sqlite.JournalSize(s.db).Games != 8 {
		t.Errorf("%d games are held in memory a lap later", sqlite.JournalSize(s.db).Games)
	}
	stop()
	s, _ = run(t, path)
	expectGames(t, s, games...)
}

func TestAPlainMoveLeavesItsRowUntilTheStoreStops(t *testing.T) {
	s, _ := run(t, newPath(t))
	must(0, saveGames(t.Context(), s, moved(newPlayedGame(t, s, "g"))))
	row := func() []string {
		return must(sqldb.Query(t.Context(), s.db.Readers, sqldb.Value[string], `SELECT moves FROM games`))
	}
	before := row()
	must(0, s.db.Writer.Transact(t.Context(), sqlite.ApplyStoredJournal, (*sql.Tx).Commit))
	if after := row(); before[0] != "" || after[0] != "00" {
		t.Errorf("the row had %q, and then %q", before, after)
	}
}

func TestARestAfterManyMovesFreesTheirMemoryAndLosesNone(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		path := newPath(t)
		s, _ := run(t, path)
		order := func(text string) { must(s.db.Writer.Exec(text)) }
		games := []game.Game{newPlayedGame(t, s, "a"), newPlayedGame(t, s, "b")}
		play := func(moves int) {
			for i := range moves {
				games[i%2] = moved(games[i%2])
				must(0, saveGames(t.Context(), s, games[i%2]))
				time.Sleep(time.Second / 3)
			}
		}
		expectHeld := func(when string, pause time.Duration, want int) {
			t.Helper()
			time.Sleep(pause)
			synctest.Wait()
			expect(t, "games in memory "+when, sqlite.JournalSize(s.db).Games, want)
			expectGames(t, s, games...)
			expectGames(t, afterCrash(t, path), games...)
		}

		play(4)
		expectHeld("after a few moves", time.Minute, 2)
		play(sqlite.LinesWorthReleasing)
		expect(t, "lines held while play goes on", sqlite.JournalSize(s.db).Lines, 2+4+sqlite.LinesWorthReleasing)

		order(`CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'full'); END`)
		time.Sleep(time.Minute)
		expectGames(t, s, games...)
		order(`DROP TRIGGER full`)
		expectHeld("after a rest", 2*time.Second, 0)
		expect(t, "ids in the ring", sqlite.JournalSize(s.db).IDsInRing, 0)

		play(3)
		expectHeld("once play has resumed", 0, 2)
	})
}

func TestAMoveWhoseCommitFailsIsNotRead(t *testing.T) {
	path := newPath(t)
	s, _ := run(t, path)
	g := newPlayedGame(t, s, "g")
	order := func(text string) { must(s.db.Writer.Exec(text)) }
	order(`CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'full'); END`)
	if saveGames(t.Context(), s, moved(g)) == nil {
		t.Fatal("the move was saved")
	}
	expectGames(t, s, g)
	order(`DROP TRIGGER full`)
	must(0, saveGames(t.Context(), s, moved(g)))
	expectGames(t, afterCrash(t, path), moved(g))
}

func expectGames(t *testing.T, s running, games ...game.Game) {
	t.Helper()
	listed, _, err := s.ListGames(t.Context(), store.Listing{Limit: 1000})
	for _, want := range games {
		i := slices.IndexFunc(listed, func(g game.Game) bool { return reflect.DeepEqual(g, want) })
		if got := must(s.LoadGame(t.Context(), want.ID)); !reflect.DeepEqual(got, want) || err != nil || (i >= 0) != (want.Status == protocol.Play) {
			t.Fatalf("got  %+v\nwant %+v\nlisted at %d, %v", got, want, i, err)
		}
	}
}
