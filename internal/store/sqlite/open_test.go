package sqlite_test

import (
	"bytes"
	"context"
	"database/sql"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/store/sqlite"
	"github.com/tictactoe/tictactoe/internal/store/storetest"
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

func expect[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s:\ngot  %+v\nwant %+v", what, got, want)
	}
}

var newPlayedGame, moved, saveGames = storetest.NewPlayedGame, storetest.Moved, storetest.SaveGames

// running is a store on SQLite, with the database under it.
type running struct {
	*store.Store
	db *sqldb.DB
}

// run opens a store and runs it, until stop or the end of the test.
func run(t *testing.T, path string) (s running, stop func()) {
	s.db = must(sqlite.Open(t.Context(), path))
	s.Store = store.New(s.db)
	ctx, cancel := context.WithCancel(t.Context())
	var work sync.WaitGroup
	work.Go(func() { s.Run(ctx) })
	stop = sync.OnceFunc(func() {
		cancel()
		work.Wait()
		must(0, s.Close())
	})
	t.Cleanup(stop)
	return s, stop
}

// The driver ignores an option that it does not know.
func TestEveryWriterSyncsEveryCommit(t *testing.T) {
	check := func(db *sqldb.DB, busyTimeout string) {
		for pragma, want := range map[string]string{
			"journal_mode": "wal", "synchronous": "2", "fullfsync": "1", "checkpoint_fullfsync": "1",
			"foreign_keys": "1", "busy_timeout": busyTimeout,
		} {
			var got string
			if err := db.Writer.QueryRow("PRAGMA " + pragma).Scan(&got); got != want {
				t.Errorf("%s = %q, %v; want %q", pragma, got, err, want)
			}
		}
	}
	path := newPath(t)
	s, _ := run(t, path)
	check(s.db, "2000")
	shared := must(sqlite.OpenShared(t.Context(), path))
	check(shared, "20000")
	must(0, shared.Backend.Close())
}

func TestCreatingADatabaseKeepsOneThatHasJustAppeared(t *testing.T) {
	path := newPath(t)
	must(0, os.WriteFile(path, []byte("theirs"), 0o600))
	must(0, sqlite.CreateEmpty(path))
	expect(t, "the file", string(must(os.ReadFile(path))), "theirs")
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
		_, err := store.Open(t.Context(), path)
		if err == nil || !strings.Contains(err.Error(), path+": "+reason) || !bytes.Equal(must(os.ReadFile(path)), before) {
			t.Errorf("got %v, want %q and no change", err, reason)
		}
	}
}

// The first start changes to a write-ahead log under a rollback journal, which only a writer can undo.
func TestAFileOpensAfterACrashInItsFirstWrite(t *testing.T) {
	original, crashed := filepath.Join(t.TempDir(), "original.db"), newPath(t)
	db := must(sql.Open("sqlite", original+"?_pragma=cache_size(1)"))
	defer db.Close()
	tx := must(db.BeginTx(t.Context(), nil))
	defer tx.Rollback()
	must(tx.ExecContext(t.Context(), `CREATE TABLE unfinished AS SELECT zeroblob(100000)`))
	for _, suffix := range []string{"", "-journal"} {
		must(0, os.WriteFile(crashed+suffix, must(os.ReadFile(original+suffix)), 0o600))
	}
	must(0, os.WriteFile(crashed+".lock", nil, 0o600))
	s, _ := run(t, crashed)
	expect(t, "readiness", s.Ready(t.Context()), nil)
}
