package gomocup

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/rules"
)

// DefaultStartTime is how long an engine may take to load and answer START.
const DefaultStartTime = 30 * time.Second

// errCannotPlay means that an engine runs, but refuses a variant.
var errCannotPlay = errors.New("cannot play")

// startTimeoutError means that a running engine did not answer in its time to start.
type startTimeoutError struct{ error }

// handshake gives a new process its board and its options.
func (e *instance) handshake(ctx context.Context, startTime time.Duration, options map[string]string) error {
	start := fmt.Sprint("START ", e.variant.Width)
	if e.variant.Width != e.variant.Height {
		start = fmt.Sprintf("RECTSTART %d,%d", e.variant.Width, e.variant.Height)
	}
	left := startTime
	if e.variant.LineLength != rules.GomokuLine {
		command, began := fmt.Sprint("LINELENGTH ", e.variant.LineLength), time.Now()
		err := e.expectOK(ctx, command, startTime)
		ignored := errors.Is(err, errSilent) && e.answersOnly(ctx, start)
		if ignored {
			return fmt.Errorf("%w %v: it ignores %s", errCannotPlay, e.variant, command)
		}
		if err != nil {
			return e.handshakeError(command, startTime, err)
		}
		left = max(startTime-time.Since(began), min(startTime, restartTimeout))
	}
	if err := e.expectOK(ctx, start, left); err != nil {
		return e.handshakeError(start, startTime, err)
	}
	for _, key := range slices.Sorted(maps.Keys(options)) {
		e.send("INFO " + key + " " + options[key])
	}
	return nil
}

// answersOnly tells an engine that ignored a command from one that is still loading,
// which answers either nothing or both that command and this.
func (e *instance) answersOnly(ctx context.Context, command string) bool {
	answers := 0
	_ = e.ask(ctx, []string{command}, restartTimeout, func(answer line) (bool, error) {
		if answer.word == "OK" || answer.word == "ERROR" || answer.word == "UNKNOWN" {
			answers++
		}
		return answers > 1, nil
	})
	return answers == 1
}

func (e *instance) handshakeError(command string, startTime time.Duration, err error) error {
	switch {
	case errors.Is(err, errExited):
		return fmt.Errorf("exited before it answered %s (%v)", command, e.state)
	case errors.Is(err, errSilent):
		return startTimeoutError{fmt.Errorf("never greeted: no OK to %s within the %v of --start-time", command, startTime)}
	case errors.Is(err, errFlooded):
		return startTimeoutError{err}
	case errors.Is(err, errRefused):
		return fmt.Errorf("%w %v: at %s it %w", errCannotPlay, e.variant, command, err)
	}
	return err
}
