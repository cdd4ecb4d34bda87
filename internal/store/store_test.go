package store

import (
	"bytes"
	"context"
	"database/sql"
	"errors"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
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
func run(t *testing.T, location string, changes ...func(*Store)) (s *Store, stop func()) {
	s = must(Open(t.Context(), location))
	for _, change := range changes {
		change(s)
	}
	return s, keepRunning(t, s)
}

func keepRunning(t *testing.T, s *Store) (stop func()) {
	ctx, cancel := context.WithCancel(t.Context())
	go s.Run(ctx)
	stop = sync.OnceFunc(func() {
		cancel()
		<-s.stopped
		must(0, s.Close())
	})
	t.Cleanup(stop)
	return stop
}

// onBoth runs a test on an empty database of each kind.
func onBoth(t *testing.T, test func(t *testing.T, location string)) {
	t.Parallel()
	t.Run("SQLite", func(t *testing.T) { test(t, newPath(t)) })
	t.Run("PostgreSQL", func(t *testing.T) { test(t, pgtest.Database(t)) })
}

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %+v\nwant %+v", what, got, want)
	}
}

func expectError(t *testing.T, what string, got, want error) {
	t.Helper()
	if !errors.Is(got, want) {
		t.Errorf("%s gave %v, want %v", what, got, want)
	}
}

func errorOf[T any](_ T, err error) error {
	return err
}

func newPerson(t *testing.T, s *Store, name string) protocol.Player {
	person, _, err := s.CreatePlayer(t.Context(), name, false)
	return must(person, err)
}

func newGame(id string) game.Game {
	return must(game.Start(game.Game{ID: id}, rules.Variant{Width: 10, Height: 9, LineLength: 4}, nil, time.UnixMilli(1000)))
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
func TestEveryWriterSyncsEveryCommit(t *testing.T) {
	check := func(s *Store, busyTimeout string) {
		for pragma, want := range map[string]string{
			"journal_mode": "wal", "synchronous": "2", "fullfsync": "1", "checkpoint_fullfsync": "1",
			"foreign_keys": "1", "busy_timeout": busyTimeout,
		} {
			var got string
			if err := s.writer.db.QueryRow("PRAGMA " + pragma).Scan(&got); got != want {
				t.Errorf("%s = %q, %v; want %q", pragma, got, err, want)
			}
		}
	}
	path := newPath(t)
	s, _ := run(t, path)
	check(s, "2000")
	must(0, OpenShared(t.Context(), path, func(s *Store) error {
		check(s, "20000")
		return nil
	}))
}

func TestCreatingADatabaseKeepsOneThatHasJustAppeared(t *testing.T) {
	path := newPath(t)
	must(0, os.WriteFile(path, []byte("theirs"), 0o600))
	must(0, createEmpty(path))
	expect(t, "the file", string(must(os.ReadFile(path))), "theirs")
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
