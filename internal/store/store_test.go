package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func newPath(t *testing.T) string {
	return filepath.Join(t.TempDir(), "odd name?#%.db")
}

// run opens a store and runs its writer, until stop or the end of the test.
func run(t *testing.T, path string, changes ...func(*Store)) (s *Store, stop func()) {
	s = must(Open(t.Context(), path))
	for _, change := range changes {
		change(s)
	}
	ctx, cancel := context.WithCancel(t.Context())
	go s.Run(ctx)
	stop = sync.OnceFunc(func() {
		cancel()
		<-s.stopped
		must(0, s.Close())
	})
	t.Cleanup(stop)
	return s, stop
}

func newGame(id string) room.Game {
	return must(room.Start(room.Game{ID: id}, rules.Variant{Width: 10, Height: 9, LineLength: 4}, nil, time.UnixMilli(1000)))
}

func TestEveryFieldOfAGameSurvivesARestart(t *testing.T) {
	path := newPath(t)
	s, stop := run(t, path)
	person, _, err := s.CreatePlayer(t.Context(), "北", false)
	must(0, err)
	bot := must(s.HouseBot(t.Context(), "random"))

	must(0, s.write(t.Context(), exec(`INSERT INTO tournaments (id, maker, settings, status, results, created_at)
		VALUES ('t', $1, '{}', 'RUNNING', '{}', 0)`, person.ID)))

	g := must(room.Start(room.Game{
		Slot: room.Slot{Tournament: "t", Number: 7, Round: 2, Think: time.Second, Seed: -9},
		ID:   "g", Creator: person.ID, Key: "k", Public: true, Matched: true, Pace: time.Second, RematchOf: "before",
		Clock: protocol.Clock{InitialMs: 5, IncrementMs: 6}, MoveTime: time.Minute, ScoreBefore: protocol.Sides[float64]{X: 1.5, O: 2},
	}, rules.Variant{Width: 10, Height: 9, LineLength: 4}, []rules.Cell{{X: 9, Y: 8}}, time.UnixMilli(1000)))
	must(0, s.SaveGames(t.Context(), g))
	g.Seq, g.ChangedAt, g.Status, g.Winner = 2, time.UnixMilli(2000), protocol.Win, rules.O
	g.TimeLeft.O, g.TurnBegan, g.Underway = time.Hour, time.UnixMilli(1500), true
	g.Reason, g.Detail, g.Rematch = protocol.ReasonForfeit, "why", "after"
	g.Seats = protocol.Sides[room.Seat]{X: room.Seat{Player: person, Taken: true, Label: "Kid"}, O: room.Seat{Player: bot, House: true}}
	g.Offers = []protocol.OpenOffer{{What: protocol.ProposeRematch, By: rules.O}, {What: protocol.ProposeDraw, By: rules.X}}
	must(0, s.SaveGames(t.Context(), g))
	for field, value := range reflect.ValueOf(g).Fields() {
		if value.IsZero() {
			t.Errorf("this test does not set %s", field.Name)
		}
	}

	stop()
	s, _ = run(t, path)
	if got := must(s.LoadGame(t.Context(), "g")); !reflect.DeepEqual(got, g) {
		t.Errorf("got  %+v\nwant %+v", got, g)
	}
	if again := must(s.HouseBot(t.Context(), "random")); again != bot {
		t.Errorf("the house bot was %v and is %v", bot, again)
	}
}

func TestAConflictSavesNothingOfItsWriteAndSparesItsGroup(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		var groups []int
		s, _ := run(t, newPath(t), func(s *Store) {
			s.Committed = func(writes int, _ time.Duration, _ error) {
				groups = append(groups, writes)
				time.Sleep(time.Second) // a slow disk, behind which writes queue up
			}
		})
		go func() { must(0, s.SaveGames(t.Context(), newGame("old"))) }()
		synctest.Wait()

		var writers sync.WaitGroup
		skipped := newGame("old")
		skipped.Seq = 3
		for _, games := range [][]room.Game{{newGame("old")}, {skipped}, {newGame("half"), skipped}} {
			writers.Go(func() {
				if err := s.SaveGames(t.Context(), games...); !errors.Is(err, room.ErrConflict) {
					t.Errorf("got %v", err)
				}
			})
		}
		for i := range 97 {
			writers.Go(func() { must(0, s.SaveGames(t.Context(), newGame(fmt.Sprint(i)))) })
		}
		writers.Wait()

		ids := must(query(t.Context(), s, scanString, `SELECT id FROM games WHERE seq = 1 AND id <> 'half'`))
		_, err := s.LoadGame(t.Context(), "half")
		if len(ids) != 98 || !errors.Is(err, room.ErrNotFound) || !reflect.DeepEqual(groups, []int{1, 100}) {
			t.Errorf("%d games, in groups of %v; half of a write gave %v", len(ids), groups, err)
		}
	})
}

func TestTokensAreStoredHashed(t *testing.T) {
	path := newPath(t)
	s, stop := run(t, path)
	player, token, err := s.CreatePlayer(t.Context(), "North", false)
	if found := must(s.PlayerByToken(t.Context(), token)); err != nil || found != player {
		t.Errorf("made %v, %v; found %v", player, err, found)
	}
	stop()
	if file := must(os.ReadFile(path)); bytes.Contains(file, []byte(token)) || !bytes.Contains(file, []byte("North")) {
		t.Error("the file holds the token, or not the player")
	}
}

// The driver ignores an option that it does not know.
func TestTheWriterSyncsEveryCommit(t *testing.T) {
	s, _ := run(t, newPath(t))
	for pragma, want := range map[string]string{"journal_mode": "wal", "synchronous": "2", "foreign_keys": "1", "busy_timeout": "2000"} {
		var got string
		if err := s.writer.db.QueryRow("PRAGMA " + pragma).Scan(&got); got != want {
			t.Errorf("%s = %q, %v; want %q", pragma, got, err, want)
		}
	}
}

func TestNoQueryReadsAllGames(t *testing.T) {
	s, _ := run(t, newPath(t))
	for text, arguments := range map[string]int{
		findByKey: 2, findUnfinished: 1, findInvited: 1, findBetweenHouse: 0, findDue: 1, listLive: 2, listOfPlayer: 5,
		listOfTournament: 4, listLeaders: 2, findRatedVariants: 0,
	} {
		steps := must(query(t.Context(), s, func(rows *sql.Rows) (step string, err error) {
			err = rows.Scan(new(int), new(int), new(int), &step)
			return step, err
		}, "EXPLAIN QUERY PLAN "+text, make([]any, arguments)...))
		for _, step := range steps {
			if step == "SCAN games" || step == "SCAN g" || strings.HasPrefix(step, "SCAN ratings") || strings.Contains(step, "rowid<") {
				t.Errorf("%s\nis run as %q", text, steps)
			}
		}
	}
}

func TestADamagedGameIsAnErrorAndNotABoard(t *testing.T) {
	s, _ := run(t, newPath(t))
	must(0, s.SaveGames(t.Context(), newGame("g")))
	for _, moves := range []string{"0000", "001", "09", "x1"} {
		must(0, s.write(t.Context(), exec(`UPDATE games SET moves = $1`, moves)))
		if _, err := s.LoadGame(t.Context(), "g"); err == nil || !strings.Contains(err.Error(), "game g is damaged") {
			t.Errorf("the moves %q gave %v", moves, err)
		}
	}

	must(0, s.SaveGames(t.Context(), newGame("sound")))
	must(0, s.write(t.Context(), exec(`UPDATE games SET public = TRUE, status = 'PLAY'`)))
	if games, _, err := s.ListGames(t.Context(), Listing{Limit: 5}); len(games) != 1 || games[0].ID != "sound" {
		t.Errorf("the list is %v, %v", games, err)
	}
}

func TestAFileThatIsNotOursToUseIsRefusedUntouched(t *testing.T) {
	execute := func(path, text string) {
		db := must(sql.Open("sqlite", path))
		must(db.Exec(text))
		must(0, db.Close())
	}
	for reason, prepare := range map[string]func(path string){
		"another tictactoe server is using it": func(path string) { run(t, path) },
		"a newer tictactoe wrote it": func(path string) {
			_, stop := run(t, path)
			stop()
			execute(path, `INSERT INTO goose_db_version (version_id, is_applied) VALUES (999, 1)`)
		},
		"it belongs to another program": func(path string) { execute(path, `CREATE TABLE recipes (name)`) },
		"it is not an SQLite database":  func(path string) { must(0, os.WriteFile(path, bytes.Repeat([]byte("text\n"), 99), 0o600)) },
	} {
		path := filepath.Join(t.TempDir(), "test.db")
		prepare(path)
		before := must(os.ReadFile(path))
		_, err := Open(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), path+": "+reason) || !bytes.Equal(must(os.ReadFile(path)), before) {
			t.Errorf("got %v, want %q and no change", err, reason)
		}
	}
}
