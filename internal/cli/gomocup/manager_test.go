package gomocup_test

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/rules"
)

var (
	classic = rules.Variant{Width: 3, Height: 3, LineLength: 3}
	gomoku  = rules.Variant{Width: 10, Height: 10, LineLength: 5}
)

// managed is a manager whose engine must leave nothing behind.
type managed struct {
	*gomocup.Manager
	engine *testbed.Engine
	logDir string
}

func manage(t *testing.T, fault string) managed {
	t.Helper()
	m := managed{engine: testbed.NewEngine(t, fault), logDir: filepath.Join(t.TempDir(), "logs")}
	m.Manager = gomocup.NewManager(gomocup.Program{Name: "it", Command: m.engine.Command, LogDir: m.logDir, StartTime: 3 * time.Second})
	t.Cleanup(func() {
		m.Close()
		m.engine.ExpectGone()
	})
	return m
}

func (m managed) log(name string) string {
	text, _ := os.ReadFile(filepath.Join(m.logDir, name))
	return string(text)
}

// after returns the position after moves given as x, y, x, y…
func after(variant rules.Variant, numbers ...int) (position bots.Position) {
	position.Game, _ = rules.New(variant)
	for i := 0; i < len(numbers); i += 2 {
		position = then(position, rules.Cell{X: numbers[i], Y: numbers[i+1]})
	}
	return position
}

func then(position bots.Position, cell rules.Cell) bots.Position {
	game, _ := position.Game.Play(cell)
	return bots.Position{Game: game, Moves: append(position.Moves, cell)}
}

func (m managed) expectFirstFree(t *testing.T, position bots.Position) rules.Cell {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), testbed.Timeout)
	defer cancel()
	want := position.Game.LegalMoves()[0]
	if cell, err := m.Move(ctx, position); cell != want || err != nil {
		t.Errorf("after %v it gave %v, %v, not %v", position.Moves, cell, err, want)
	}
	return want
}

func TestAManagersDialogue(t *testing.T) {
	t.Parallel()
	m := manage(t, "sound")
	if err := m.Check(t.Context(), gomoku); err != nil {
		t.Fatal(err)
	}
	m.expectFirstFree(t, after(gomoku))
	m.expectFirstFree(t, after(gomoku, 0, 0, 1, 0))
	m.expectFirstFree(t, after(gomoku, 5, 5, 0, 0, 4, 4))
	m.expectFirstFree(t, after(rules.Variant{Width: 4, Height: 3, LineLength: 3}, 0, 0))
	m.Close()

	const begin, times = "> INFO rule 0|> INFO timeout_match 0|", "> INFO timeout_turn MS|> INFO time_left 2147483647|"
	const want = "> START 10|< OK|" + begin + times + "> BEGIN|< 0,0|" + times + "> TURN 1,0|< 2,0|" +
		"> RESTART|< OK|" + begin + times + "> BOARD|> 5,5,2|> 0,0,1|> 4,4,2|> DONE|< 1,0|> END|" +
		"2 > LINELENGTH 3|2 < OK|2 > RECTSTART 4,3|2 < OK|2 > INFO rule 0|2 > INFO timeout_match 0|" +
		"2 > INFO timeout_turn MS|2 > INFO time_left 2147483647|2 > TURN 0,0|2 < 1,0|2 > END|"
	got := regexp.MustCompile(`turn (1[5-9]|2\d|30)\d{3}\b`).ReplaceAllString(m.log("it.log"), "turn MS")
	if got = strings.ReplaceAll(regexp.MustCompile(`(?m)^\S+ (?:1 |(2 ))- `).ReplaceAllString(got, "$1"), "\n", "|"); got != want {
		t.Errorf("the dialogue was\n%s\nnot\n%s", got, want)
	}
}

func TestAManagerBearsWithQuirks(t *testing.T) {
	t.Parallel()
	for _, quirk := range []string{"chatty", "suggests", "no-restart", "ignores-restart", "ignores-end", "five-only"} {
		t.Run(quirk, func(t *testing.T) {
			t.Parallel()
			m := manage(t, quirk)
			m.expectFirstFree(t, after(gomoku))
			m.expectFirstFree(t, after(gomoku, 0, 0, 1, 0))
			m.expectFirstFree(t, after(gomoku, 5, 5))
		})
	}
}

func TestAManagerPlaysSeveralGamesAtOnce(t *testing.T) {
	t.Parallel()
	const games = 6
	m := manage(t, "sound")
	var playing sync.WaitGroup
	for seed := range uint64(games) {
		playing.Go(func() {
			rival, _ := bots.House("random", bots.Options{Seed: seed})
			for position := after(gomoku); position.Game.Status() == rules.Play; {
				cell, _ := rival.Move(t.Context(), position)
				if len(position.Moves)%2 == int(seed%2) {
					cell = m.expectFirstFree(t, position)
				}
				position = then(position, cell)
			}
		})
	}
	playing.Wait()
	if started := len(m.engine.Pids()); started > games {
		t.Errorf("%d games took %d processes", games, started)
	}
}

func TestAFaultyEngineForfeitsWithTheReason(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"never-greets":    `^never greeted: no OK to START 3 within the 3s of --start-time$`,
		"never-loads":     `^never greeted: no OK to LINELENGTH 3 within the 3s of --start-time$`,
		"throws":          `^exited in mid-turn \(exit status 1\), after TypeError$`,
		"never-moves":     `^never moved within [23]\S*s$`,
		"misspells":       `^never moved within \S+, and "0 0" is not x,y$`,
		"exits":           `^exited in mid-turn \(exit status 3\)$`,
		"floods":          `^flooded its output$`,
		"floods-one-line": `^flooded its output$`,
		"floods-at-start": `^flooded its output$`,
		"occupied":        `^played an occupied cell, 1,1$`,
		"outside":         `^played outside the board, at 10,0$`,
		"refuses-to-move": `^answered "ERROR unsupported rule"$`,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			m := manage(t, fault)
			if err := m.Check(t.Context(), classic); err != nil {
				t.Fatal(err)
			}
			if _, err := m.Move(t.Context(), after(classic, 1, 1)); !regexp.MustCompile(want).MatchString(fmt.Sprint(err)) {
				t.Errorf("the reason was %q", err)
			}
			m.engine.ExpectGone()
			if started := len(m.engine.Pids()) / 2; started != 1 {
				t.Errorf("it was started %d times", started)
			}
		})
	}
}

func TestCheckSaysWhyAnEngineCannotPlay(t *testing.T) {
	t.Parallel()
	for fault, want := range map[string]string{
		"exits-at-once":       `exited before it answered LINELENGTH 3 (exit status 3); its standard error ends "no weights file"`,
		"refuses-board":       `cannot play 3×3, 3 in a row: at START 3 it answered "ERROR only 20x20"`,
		"five-only":           `cannot play 3×3, 3 in a row: at LINELENGTH 3 it answered "UNKNOWN"`,
		"ignores-line-length": `cannot play 3×3, 3 in a row: it ignores LINELENGTH 3`,
	} {
		t.Run(fault, func(t *testing.T) {
			t.Parallel()
			if err := manage(t, fault).Check(t.Context(), classic); fmt.Sprint(err) != want {
				t.Errorf("Check gave %v", err)
			}
		})
	}
}

func TestCheckSaysWhyAProgramCannotStart(t *testing.T) {
	t.Parallel()
	notAFolder := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(notAFolder, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	for want, program := range map[string]gomocup.Program{
		"has no command":                        {},
		"cannot start ./missing: ":              {Command: []string{"./missing"}},
		"cannot start no-such-engine: executab": {Command: []string{"no-such-engine"}},
		"cannot keep its logs: ":                {Command: []string{"./missing"}, LogDir: notAFolder},
	} {
		m := gomocup.NewManager(program)
		if err := m.Check(t.Context(), classic); !strings.HasPrefix(fmt.Sprint(err), want) {
			t.Errorf("%v gave %v", program, err)
		}
		m.Close()
	}
	if beside, _ := filepath.Glob(notAFolder + "?*"); len(beside) > 0 {
		t.Errorf("logs were written outside their folder: %v", beside)
	}
}

func TestThinkingEndsWhenItIsCancelledOrTheManagerCloses(t *testing.T) {
	t.Parallel()
	m := manage(t, "never-moves")
	interrupted := func(ctx context.Context, asked int, interrupt func()) error {
		ctx, cancel := context.WithTimeout(ctx, time.Hour)
		defer cancel()
		failed := make(chan error)
		go func() {
			_, err := m.Move(ctx, after(classic))
			failed <- err
		}()
		testbed.Eventually(t, "it thinks", func() bool { return strings.Count(m.log("it.log"), "BEGIN") == asked })
		interrupt()
		return <-failed
	}
	ctx, cancel := context.WithCancel(t.Context())
	if err := interrupted(ctx, 1, cancel); !errors.Is(err, context.Canceled) {
		t.Errorf("cancelling gave %v", err)
	}
	m.engine.ExpectGone()
	if err := interrupted(t.Context(), 2, m.Close); err == nil {
		t.Error("it moved as it closed")
	}
	if _, err := m.Move(t.Context(), after(classic)); err == nil || len(m.engine.Pids()) != 4 {
		t.Errorf("a closed manager gave %v, and had run %v", err, m.engine.Pids())
	}
}

func TestALogOfStandardErrorIsBounded(t *testing.T) {
	t.Parallel()
	m := manage(t, "floods-stderr")
	m.expectFirstFree(t, after(classic))
	m.Close()
	if log := m.log("it.stderr.log"); !regexp.MustCompile(`^\S+ 1 - 000`).MatchString(log) || !strings.HasSuffix(log, "0\nThis log is full, at 16 MiB.\n") {
		t.Errorf("the log has %d bytes, and ends %q", len(log), log[max(len(log)-50, 0):])
	}
}
