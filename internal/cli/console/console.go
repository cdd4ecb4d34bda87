// Package console is what all commands share: their standard streams, the signals
// that stop them, and text that is safe to show on a terminal.
package console

import (
	"context"
	"errors"
	"io"
	"os"
	"os/signal"
	"strings"
	"syscall"
	"unicode"

	"golang.org/x/term"
)

// Streams is a command's standard streams. Results go to Out, and logs to Err.
type Streams struct {
	In       io.Reader
	Out, Err io.Writer
}

// ErrReported fails a command that has already printed the reason.
var ErrReported = errors.New("failed")

// UntilSignal returns a context that ends at the first interrupt, SIGTERM or SIGHUP. A
// second signal ends the process.
func UntilSignal() context.Context {
	signals := []os.Signal{os.Interrupt, syscall.SIGTERM}
	if !signal.Ignored(syscall.SIGHUP) { // as it is under nohup
		signals = append(signals, syscall.SIGHUP)
	}
	ctx, stop := signal.NotifyContext(context.Background(), signals...)
	context.AfterFunc(ctx, stop)
	return ctx
}

// IsTerminal reports whether a stream is one that a person types at or sees.
func IsTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// WantsColor reports whether out is a terminal whose user has not asked for
// plain text.
func WantsColor(out io.Writer) bool {
	return IsTerminal(out) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

// StripControls replaces each control character, so that the text cannot move the
// cursor or change the terminal.
func StripControls(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return unicode.ReplacementChar
		}
		return r
	}, text)
}
