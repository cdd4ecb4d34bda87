package sqlite_test

import (
	"context"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/store/sqlite"
)

// onFirstUse is a context that calls a function when a query first looks at it.
type onFirstUse struct {
	context.Context
	call func()
}

func (c onFirstUse) Done() <-chan struct{} {
	c.call()
	return c.Context.Done()
}

func TestABackupKeepsAFileThatAppearsMeanwhile(t *testing.T) {
	path, to := newPath(t), filepath.Join(t.TempDir(), "copy.db")
	run(t, path)
	appear := sync.OnceFunc(func() { must(0, os.WriteFile(to, []byte("theirs"), 0o600)) })
	err := sqlite.Backup(onFirstUse{t.Context(), appear}, path, to)
	if err == nil || !strings.HasSuffix(err.Error(), to+" exists already") {
		t.Errorf("got %v", err)
	}
	expect(t, "the file is kept", string(must(os.ReadFile(to))) == "theirs", true)
	expect(t, "files", len(must(os.ReadDir(filepath.Dir(to)))), 1)
}
