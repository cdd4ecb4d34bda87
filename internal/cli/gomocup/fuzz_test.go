package gomocup

import (
	"context"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

// strictBot plays the first free cell, and fails the test if it is asked about a
// position that no game could have.
type strictBot struct{ t *testing.T }

func (b strictBot) Move(_ context.Context, p bots.Position) (rules.Cell, error) {
	game, err := rules.New(p.Game.Variant())
	for i := 0; i < len(p.Moves) && err == nil; i++ {
		game, err = game.Play(p.Moves[i])
	}
	if err != nil || game != p.Game || game.Status() != rules.Play {
		b.t.Fatalf("the bot was asked to move after %v on %v (error: %v)", p.Moves, p.Game.Rows(), err)
	}
	return game.LegalMoves()[0], nil
}

// answersOwed counts the commands that a manager would wait for.
func answersOwed(input string) (owed int) {
	inBlock := false
	for text := range textLines(strings.NewReader(input)) {
		switch word := parseLine(text).word; {
		case word == "END":
			return owed
		case inBlock && word == "DONE":
			inBlock, owed = false, owed+1
		case inBlock, word == "INFO", word == "YXSTOP":
		case word == "BOARD", word == "YXBOARD", word == "SWAP2BOARD":
			inBlock = true
		default:
			owed++
		}
	}
	return owed
}

var wellFormedAnswer = regexp.MustCompile(`^(OK|1?\d,1?\d|(ERROR|UNKNOWN) [^\r]{1,500}|name=.*)\n$`)

func FuzzWhatAManagerSends(f *testing.F) {
	for _, seed := range []string{
		"START 10\r\nINFO timeout_turn 5\r\nBEGIN\r\nTURN 5,5\r\nTAKEBACK 1,0\r\nPLAY 9,9\r\nRESTART\r\nEND\r\nABOUT",
		"LINELENGTH 3\nRECTSTART 3,4\nBOARD\n1,1,2\n0,0,1\n2,2,2\nDONE\nTURN 0,1\nLINELENGTH 4\nTURN 2,1\n",
		"\uFEFFabout\rstart 5\rYXBOARD\r1,1,2\rDONE\rINFO time_left -1\rINFO rule 1\rBEGIN\rYXSTOP\rSWAP2BOARD\rDONE",
		"INFO rule 1\nSTART 20\nBOARD\n14,19,2\n15,19,2\n16,19,2\n17,19,2\n18,19,2\n19,19,2\n0,0,1\n2,0,1\n4,0,1\n6,0,1\n8,0,1\nDONE\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, input string) {
		faketime.Test(t, func(t *testing.T) {
			engine := Engine{Bot: func(bots.Options) (bots.Strategy, error) { return strictBot{t}, nil }}
			var output strings.Builder
			if err := engine.Run(t.Context(), strings.NewReader(input), &output); err != nil {
				t.Fatal(err)
			}
			answers := slices.Collect(strings.Lines(output.String()))
			for _, answer := range answers {
				if !wellFormedAnswer.MatchString(answer) {
					t.Errorf("answered %q", answer)
				}
			}
			// A YXBOARD is answered only if it is wrong.
			most := answersOwed(input)
			if least := most - strings.Count(strings.ToUpper(input), "YXBOARD"); len(answers) < least || len(answers) > most {
				t.Errorf("gave %d answers, not %d to %d: %q", len(answers), least, most, answers)
			}
		})
	})
}

// printing returns a process that prints this and then says nothing. What is sent
// to it is lost.
func printing(ctx context.Context, output string) *process {
	p := &process{logs: &logs{}, lines: make(chan line)}
	go func() {
		for text := range textLines(strings.NewReader(output)) {
			select {
			case p.lines <- parseLine(text):
			case <-ctx.Done():
			}
		}
	}()
	return p
}

func FuzzWhatAnEnginePrints(f *testing.F) {
	for _, seed := range []string{
		"OK\r\nOK\r\n0,0\r\n2,2\r\n", "MESSAGE hi\nok\nOK\nDEBUG 1,1\nSUGGEST 0,1\n 0 , 1 \n1,1\n", "OK\rOK\r3,0\r",
		"UNKNOWN \x00\xff\n", "OK\nOK\nERROR Unknown command\nERROR no\n", "OK\nOK\n1;1\n",
	} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, output string) {
		faketime.Test(t, func(t *testing.T) {
			position := bots.Position{}
			s := &instance{process: printing(t.Context(), output), variant: position.Game.Variant()}
			play := func(cell rules.Cell) {
				game, err := position.Game.Play(cell)
				if err != nil {
					t.Fatalf("the manager took %v after %v: %v", cell, position.Moves, err)
				}
				position = bots.Position{Game: game, Moves: append(position.Moves, cell)}
			}
			err := s.handshake(t.Context(), DefaultStartTime, nil)
			for err == nil && position.Game.Status() == rules.Play {
				var cell rules.Cell
				if len(position.Moves)%2 == 0 {
					play(position.Game.LegalMoves()[len(position.Game.LegalMoves())/2])
				} else if cell, err = s.move(t.Context(), position, Program{}.allowance(time.Second, 0, nil)); err == nil {
					play(cell)
				}
			}
			// The reason becomes a forfeit's public detail.
			if reason := fmt.Sprint(err); !utf8.ValidString(reason) || strings.ContainsFunc(reason, unicode.IsControl) {
				t.Errorf("the reason is %q", reason)
			}
		})
	})
}
