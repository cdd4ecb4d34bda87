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

	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
	"github.com/tictactoe/tictactoe/internal/store/storetest"
	"github.com/tictactoe/tictactoe/protocol"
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
func run(t *testing.T, location string) (s *Store, stop func()) {
	s = must(Open(t.Context(), location))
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

func TestNoQueryReadsAllGames(t *testing.T) {
	s, _ := run(t, newPath(t))
	for text, arguments := range map[string]int{
		findByKey: 2, findUnfinished: 1, findInvited: 1, findBetweenHouse: 0, fmt.Sprintf(findDue, ""): 1, listLive: 2, listOfPlayer: 5,
		listOfTournament: 4, listLeaders: 3, findRatedVariants: 0,
		countAbove: 3, listRatingHistory: 3, playedQuery(Won): 7, findPlayedScanEnd: 4,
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

var newGame, newPlayedGame, moved, saveGames = storetest.NewGame, storetest.NewPlayedGame, storetest.Moved, storetest.SaveGames
