package gomocup

import (
	"cmp"
	"fmt"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// maxLogBytes is the most that one manager adds to a log.
const maxLogBytes = 16 << 20

// logs is the two files that all of a program's processes share.
type logs struct {
	dialogue, stderr logFile
}

// open does nothing if the logs are open, or not wanted.
func (l *logs) open(program Program) error {
	if program.LogDir == "" {
		return nil
	}
	path := func(suffix string) string { return filepath.Join(program.LogDir, url.PathEscape(program.Name)+suffix) }
	err := cmp.Or(os.MkdirAll(program.LogDir, 0o777), l.dialogue.open(path(".log")), l.stderr.open(path(".stderr.log")))
	if err != nil {
		return fmt.Errorf("cannot keep its logs: %w", err)
	}
	return nil
}

func (l *logs) close() {
	l.dialogue.close()
	l.stderr.close()
}

// logFile drops what it is given while it is not open, or once it is full.
type logFile struct {
	mu      sync.Mutex
	file    *os.File
	written int
}

func (f *logFile) open(path string) (err error) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil {
		f.file, err = os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o666)
	}
	return err
}

// add writes a line of a process, with the time and the game.
func (f *logFile) add(process int, game, text string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	if f.file == nil || f.written >= maxLogBytes {
		return
	}
	text = console.StripControls(game + " " + strings.ReplaceAll(text, "\t", "    "))
	n, _ := fmt.Fprintf(f.file, "%s %d %s\n", time.Now().Format("2006-01-02T15:04:05.000"), process, text)
	f.written += n
	if f.written >= maxLogBytes {
		fmt.Fprintf(f.file, "This log is full, at %d MiB.\n", maxLogBytes>>20)
	}
}

func (f *logFile) close() {
	f.mu.Lock()
	defer f.mu.Unlock()
	closeAll(f.file)
	f.file = nil
}
