package terminal

import (
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

// The game's wording is tested by the transcripts in cmd/tictactoe/testdata.

func played(t *testing.T, l Local, input string) string {
	var out strings.Builder
	l.Variant = rules.Game{}.Variant()
	if err := PlayLocally(t.Context(), NewScreen(strings.NewReader(input), &out), l); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestOnlyTwoBotsArePaced(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		strategy, _ := bots.House("random", bots.Options{Seed: 1})
		bot, began := Player{"random", strategy}, time.Now()
		played(t, Local{Players: [2]Player{bot, {}}, Pace: time.Second}, "North\n")
		moves := strings.Count(played(t, Local{Players: [2]Player{bot, bot}, Pace: time.Second}, ""), " plays ")
		if took := time.Since(began); moves < 5 || took != time.Duration(moves)*time.Second {
			t.Errorf("%d moves took %v", moves, took)
		}
	})
}

func TestRandomSidesLetsEitherBegin(t *testing.T) {
	out := played(t, Local{RandomSides: true}, strings.Repeat("North\nSouth\nforfeit\nyes\n", 64))
	for _, game := range []string{"North (X), your move: \nSouth wins", "South (X), your move: \nNorth wins"} {
		if !strings.Contains(out, game) {
			t.Errorf("in 64 games, never %q", game)
		}
	}
}

func TestNothingThatIsSaidCanControlTheTerminal(t *testing.T) {
	var out strings.Builder
	NewScreen(nil, &out).say(wins, "\x1b[2J\u009b\r北")
	if got := out.String(); got != "\uFFFD[2J\uFFFD\uFFFD北 wins\n" {
		t.Errorf("said %q", got)
	}
}

func TestAnEndlessLineIsOneMistake(t *testing.T) {
	out := played(t, Local{}, "\uFEFFNorth\n\n"+strings.Repeat("9", 3*maxLineBytes)+"\nforfeit")
	if strings.Count(out, "Invalid input") != 1 || !strings.Contains(out, "\nNorth (X), your move: \nPlayer two wins") {
		t.Errorf("printed %.2000s", out)
	}
}
