package gomocup_test

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

type strategyFunc func(context.Context, bots.Position) (rules.Cell, error)

func (f strategyFunc) Move(ctx context.Context, p bots.Position) (rules.Cell, error) {
	return f(ctx, p)
}

// slowFirstFree uses all its time, and then plays the first free cell.
func slowFirstFree(ctx context.Context, position bots.Position) (rules.Cell, error) {
	<-ctx.Done()
	return position.Game.LegalMoves()[0], nil
}

func engineOf(strategy strategyFunc) gomocup.Engine {
	return gomocup.Engine{Name: "test", Version: "1", Bot: func(bots.Options) (bots.Strategy, error) { return strategy, nil }}
}

// answers gives an engine all its input at once, in fake time.
func answers(t *testing.T, engine gomocup.Engine, input string) string {
	t.Helper()
	var output strings.Builder
	faketime.Test(t, func(t *testing.T) {
		if err := engine.Run(t.Context(), strings.NewReader(input), &output); err != nil {
			t.Error(err)
		}
	})
	return output.String()
}

// TestTranscripts plays each file in testdata with every line ending. In them,
// ">" is the manager, and "<" the engine, with the time that it took, if any.
func TestTranscripts(t *testing.T) {
	files, err := filepath.Glob("testdata/*.txt")
	if err != nil || len(files) == 0 {
		t.Fatalf("found no transcripts (error: %v)", err)
	}
	for _, file := range files {
		transcript, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		for name, ending := range map[string]string{"CRLF": "\r\n", "LF": "\n", "CR": "\r"} {
			t.Run(filepath.Base(file)+"/"+name, func(t *testing.T) {
				faketime.Test(t, func(t *testing.T) { playTranscript(t, string(transcript), ending) })
			})
		}
	}
}

// channelWriter passes on each Write.
type channelWriter chan string

func (w channelWriter) Write(data []byte) (int, error) {
	w <- string(data)
	return len(data), nil
}

func playTranscript(t *testing.T, transcript, ending string) {
	input, manager := io.Pipe()
	defer manager.Close()
	output := make(channelWriter, 16)
	go func() {
		defer close(output)
		if err := engineOf(slowFirstFree).Run(t.Context(), input, output); err != nil {
			t.Error(err)
		}
	}()

	for i, text := range strings.Split(transcript, "\n") {
		switch speaker, said, _ := strings.Cut(strings.TrimSpace(text), " "); speaker {
		case ">":
			fmt.Fprint(manager, said, ending)
		case "<":
			asked := time.Now()
			got := strings.TrimSuffix(<-output, "\n")
			if took := time.Since(asked); took > 0 {
				got += fmt.Sprintf(" (%v)", took.Round(time.Millisecond))
			}
			if got != said {
				t.Errorf("line %d: the engine said %q, want %q", i+1, got, said)
			}
		}
	}
	for extra := range output { // END must close it, with the input still open
		t.Errorf("the engine also said %q", extra)
	}
}

func TestABoardInAnyOrderBecomesALegalGame(t *testing.T) {
	for input, want := range map[string][]rules.Cell{
		"":                              nil,
		"1,0,2\n":                       {{X: 1}},
		"1,0,2\n2,0,1\n":                {{X: 2}, {X: 1}},
		"1,0,1\n2,0,2\n3,0,2\n":         {{X: 2}, {X: 1}, {X: 3}},
		"1,0,2\n2,0,2\n3,0,1\n4,0,1\n":  {{X: 3}, {X: 1}, {X: 4}, {X: 2}},
		"1, 0, 1\n\n 2 ,0,2 \n3,0, 2\n": {{X: 2}, {X: 1}, {X: 3}},
	} {
		var asked bots.Position
		got := answers(t, engineOf(func(_ context.Context, position bots.Position) (rules.Cell, error) {
			asked = position
			return rules.Cell{X: 6, Y: 4}, nil
		}), "LINELENGTH 4\nRECTSTART 7,5\nBOARD\n"+input+"DONE")

		game, _ := rules.New(rules.Variant{Width: 7, Height: 5, LineLength: 4})
		for _, move := range want {
			game, _ = game.Play(move)
		}
		if got != "OK\nOK\n6,4\n" || asked.Game != game || !slices.Equal(asked.Moves, want) {
			t.Errorf("%q gave %q, after the moves %v", input, got, asked.Moves)
		}
	}
}

func TestTheBotIsGivenTheManagersBudget(t *testing.T) {
	var got bots.Options
	answers(t, gomocup.Engine{Bot: func(budget bots.Options) (bots.Strategy, error) {
		got = budget
		return strategyFunc(slowFirstFree), nil
	}}, "START 10\nINFO timeout_turn 5000\nINFO max_node 1234\nINFO max_depth 3\nINFO thread_num 4\nBEGIN\n")
	if want := (bots.Options{Think: 4900 * time.Millisecond, Nodes: 1234, Depth: 3, Cores: 4}); !reflect.DeepEqual(got, want) {
		t.Errorf("got %+v, want %+v", got, want)
	}
}

func TestTheBotSeesTheBoardBeforeAnyMoveIsTimed(t *testing.T) {
	var seen rules.Variant
	got := answers(t, engineOf(func(ctx context.Context, position bots.Position) (rules.Cell, error) {
		seen = position.Game.Variant()
		return slowFirstFree(ctx, position)
	}), "LINELENGTH 6\nSTART 10\n")
	if got != "OK\nOK\n" || seen != (rules.Variant{Width: 10, Height: 10, LineLength: 6}) {
		t.Errorf("the engine said %q, and the bot saw %v", got, seen)
	}
}

func TestOddInputIsSurvived(t *testing.T) {
	for name, test := range map[string]struct{ input, want string }{
		"none":              {"", ""},
		"a byte-order mark": {"\uFEFFSTART 5\n", "OK\n"},
		"a very long line":  {"INFO folder " + strings.Repeat("x", 1<<20) + "\nSTART\t5\n", "OK\n"},
		"not text":          {"\x00\x1b\n", "UNKNOWN there is no command \"\\x00\\x1b\"\n"},
		"a board cut short": {"START 5\nBOARD\n0,0,2\n", "OK\n"},
		"END in a board":    {"START 5\nBOARD\nEND\nDONE\n", "OK\n"},
		"lines after END":   {"END\nSTART 5\n", ""},
	} {
		if got := answers(t, engineOf(slowFirstFree), test.input); got != test.want {
			t.Errorf("%s gave %q, want %q", name, got, test.want)
		}
	}
}

func TestABotsFailureIsAnError(t *testing.T) {
	for want, strategy := range map[string]strategyFunc{
		"OK\nERROR out of ideas\n": func(context.Context, bots.Position) (rules.Cell, error) {
			return rules.Cell{}, errors.New("out of ideas")
		},
		"OK\nERROR 0,0 is already taken\n": func(context.Context, bots.Position) (rules.Cell, error) {
			return rules.Cell{}, nil
		},
	} {
		if got := answers(t, engineOf(strategy), "START 5\nTURN 0,0\n"); got != want {
			t.Errorf("got %q, want %q", got, want)
		}
	}
}
