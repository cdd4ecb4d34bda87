package store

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

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// newPlayedGame is a saved game in play, on which no line comes soon.
func newPlayedGame(t *testing.T, s *Store, id string) game.Game {
	g := newGame(id)
	g.Policy.Public, g.Status = true, protocol.Play
	must(0, saveGames(t.Context(), s, g))
	return g
}

// moved returns the game after a move, or after the takeback of all of them.
func moved(g game.Game) game.Game {
	g.Seq++
	g.BoardSeq, g.ChangedAt, g.TurnBegan = g.Seq, time.UnixMilli(int64(g.Seq)), time.UnixMilli(int64(2*g.Seq))
	g.TimeLeft.X, g.TimeLeft.O, g.Underway = time.Duration(g.Seq)*time.Second, time.Minute, true
	if len(g.Moves) == 6 {
		g.Board, g.Moves = newGame("").Board, nil
		return g
	}
	cell := g.Board.LegalMoves()[0]
	g.Board, g.Moves = must(g.Board.Play(cell)), append(slices.Clone(g.Moves), cell)
	return g
}

// afterCrash opens what would be on disk if the process ended now.
func afterCrash(t *testing.T, path string) *Store {
	remains := newPath(t)
	for _, suffix := range []string{"", "-wal"} {
		must(0, os.WriteFile(remains+suffix, must(os.ReadFile(path+suffix)), 0o600))
	}
	s, _ := run(t, remains)
	return s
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

func TestMovesInTheJournalAreReadAndSurviveLapsAndCrashes(t *testing.T) {
	path := newPath(t)
	s, stop := run(t, path, func(s *Store) { s.journal.games = make([][]string, 8) })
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
	if len(s.journal.committed) != 8 {
		t.Errorf("%d games are held in memory a lap later", len(s.journal.committed))
	}
	stop()
	s, _ = run(t, path)
	expectGames(t, s, games...)
}

func TestAPlainMoveLeavesItsRowUntilTheStoreStops(t *testing.T) {
	s, _ := run(t, newPath(t))
	must(0, saveGames(t.Context(), s, moved(newPlayedGame(t, s, "g"))))
	row := func() []string { return must(query(t.Context(), s, scanString, `SELECT moves FROM games`)) }
	before := row()
	must(0, s.submit(t.Context(), foldJournal))
	if after := row(); before[0] != "" || after[0] != "00" {
		t.Errorf("the row had %q, and then %q", before, after)
	}
}

func TestARestAfterManyMovesFreesTheirMemoryAndLosesNone(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		path := newPath(t)
		s, _ := run(t, path)
		order := func(text string) { must(0, s.submit(t.Context(), func(tx *transaction) error { return tx.run(text) })) }
		games := []game.Game{newPlayedGame(t, s, "a"), newPlayedGame(t, s, "b")}
		play := func(moves int) {
			for i := range moves {
				games[i%2] = moved(games[i%2])
				must(0, saveGames(t.Context(), s, games[i%2]))
				time.Sleep(restPeriod / 3)
			}
		}
		expectHeld := func(when string, pause time.Duration, want int) {
			t.Helper()
			time.Sleep(pause)
			synctest.Wait()
			expect(t, "games in memory "+when, len(s.journal.committed), want)
			expectGames(t, s, games...)
			expectGames(t, afterCrash(t, path), games...)
		}

		play(4)
		expectHeld("after a few moves", time.Minute, 2)
		play(linesWorthReleasing)
		expect(t, "lines held while play goes on", s.journal.held, 2+4+linesWorthReleasing)

		order(`CREATE TRIGGER full BEFORE UPDATE ON games BEGIN SELECT raise(ABORT, 'full'); END`)
		time.Sleep(time.Minute)
		expectGames(t, s, games...)
		order(`DROP TRIGGER full`)
		expectHeld("after a rest", 2*restPeriod, 0)
		expect(t, "ids in the ring", len(slices.Concat(s.journal.games...)), 0)

		play(3)
		expectHeld("once play has resumed", 0, 2)
	})
}

func TestAMoveWhoseCommitFailsIsNotRead(t *testing.T) {
	path := newPath(t)
	s, _ := run(t, path)
	g := newPlayedGame(t, s, "g")
	order := func(text string) { must(0, s.submit(t.Context(), func(tx *transaction) error { return tx.run(text) })) }
	order(`CREATE TRIGGER full BEFORE INSERT ON journal BEGIN SELECT raise(ABORT, 'full'); END`)
	if saveGames(t.Context(), s, moved(g)) == nil {
		t.Fatal("the move was saved")
	}
	expectGames(t, s, g)
	order(`DROP TRIGGER full`)
	must(0, saveGames(t.Context(), s, moved(g)))
	expectGames(t, afterCrash(t, path), moved(g))
}
