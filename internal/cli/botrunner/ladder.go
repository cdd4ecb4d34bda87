package botrunner

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"net/http"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/checksum"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// watchInterval is how often an engine's files are looked at, and how long they must be
// left alone before it is started again.
const watchInterval = time.Second

// engineError is a fault that a change to the engine may mend.
type engineError struct{ error }

// ladderEntry returns nil unless the bot is to join the ladder. It tries each of its boards.
func (r Runner) ladderEntry(ctx context.Context, canPlay variantCheck) (*protocol.Ladder, error) {
	if !r.Ladder {
		return nil, nil
	}
	var ladder struct{ Boards []rules.Variant }
	err := r.Server.Call(ctx, http.MethodGet, "/v1/ladder?limit=1", "", nil, &ladder)
	if remote.CodeOf(err) == protocol.NotFound || err == nil && len(ladder.Boards) == 0 {
		return nil, fmt.Errorf("%s has no ladder; leave out --ladder", r.Server.Server)
	}
	if err != nil {
		return nil, err
	}
	entry := &protocol.Ladder{Version: r.Version}
	for _, board := range ladder.Boards {
		if err := canPlay(ctx, board, 1); err == nil {
			entry.Boards = append(entry.Boards, board)
		} else if ctx.Err() == nil {
			r.Log.Printf("left out of the ladder on %v: the engine %v", board, err)
		}
	}
	if entry.Boards == nil {
		return nil, engineError{errors.New("the engine plays none of the ladder's boards")}
	}
	first := entry.Boards[0]
	page := fmt.Sprintf("%s/ladder?width=%d&height=%d&lineLength=%d", r.Server.Server, first.Width, first.Height, first.LineLength)
	if first.Rule != rules.Classic {
		page += "&rule=" + first.Rule.String()
	}
	r.Log.Printf("joining the ladder as version %s: %s", r.Version, page)
	return entry, nil
}

// playEachVersion starts the engine again, as a new version, whenever its files change. Otherwise
// its next process would run new code under the old version. It waits out a change that breaks it.
func (r Runner) playEachVersion(ctx context.Context, program gomocup.Program) error {
	stamp := stampOf(program.Command)
	for first := true; ctx.Err() == nil; first = false {
		r.Version = versionOf(program.Command)
		err := r.playUntilChanged(ctx, program, stamp)
		if _, broken := errors.AsType[engineError](err); err != nil && (first || !broken) || ctx.Err() != nil {
			return err
		}
		if err != nil {
			r.Log.Printf("%v; waiting for its files to change", err)
		} else {
			r.Log.Print("a file in the engine's command has changed, so it starts again (--ladder-version stops this)")
		}
		for played, settled := stamp, false; !settled && wait.Sleep(ctx, watchInterval); {
			now := stampOf(program.Command)
			stamp, settled = now, now == stamp && (now != played || err == nil)
		}
	}
	return nil
}

func (r Runner) playUntilChanged(ctx context.Context, program gomocup.Program, stamp string) error {
	var watching sync.WaitGroup
	defer watching.Wait()
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	check := func() {
		if stampOf(program.Command) != stamp {
			stop()
		}
	}
	watching.Go(func() {
		for wait.Sleep(ctx, watchInterval) {
			check()
		}
	})
	return r.playEngine(ctx, program, check)
}

// versionOf depends on a command's words, but on the content of those that name files.
func versionOf(command []string) string {
	var parts []string
	for i, word := range command {
		parts = append(parts, cmp.Or(checksum.OfWord(".", word, i == 0), word))
	}
	sum := sha256.Sum256(fmt.Appendf(nil, "%q", parts))
	return fmt.Sprintf("%x", sum[:4])
}

// stampOf changes when a file that a command names does, and reads none of them.
func stampOf(command []string) (stamp string) {
	for i, word := range command {
		if _, info := checksum.FileOf(".", word, i == 0); info != nil {
			stamp += fmt.Sprintln(i, info.Size(), info.ModTime().UnixNano())
		}
	}
	return stamp
}
