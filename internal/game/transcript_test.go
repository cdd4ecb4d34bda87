package game

import (
	"errors"
	"flag"
	"fmt"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var update = flag.Bool("update", false, "rewrite the results in testdata, for review")

// Each file in testdata is a script with its results, which are the indented
// lines. The other lines are comments and these:
//
//	start SEAT SEAT     a seat is "open", "bot:NAME" or a player; ann is the creator;
//	                    "matched", "clock" (1m+2s), "increment" (0+2s), "moveMs" (10s), "swap" and "tournament" may follow,
//	                    and "entrants" for a tournament that is open
//	PLAYER TYPE FIELDS  a command; a name that ends in "bot" is a bot's
//	wait DURATION       time passes
//	lag DURATION        the round trip to each player
//	away MARK           that side stops following
//	back MARK           it follows again
//	outage              the server has just come back
func TestTranscripts(t *testing.T) {
	files, _ := filepath.Glob("testdata/*.txt")
	if len(files) == 0 {
		t.Fatal("no transcripts")
	}
	for _, file := range files {
		t.Run(filepath.Base(file), func(t *testing.T) {
			want, err := os.ReadFile(file)
			if err != nil {
				t.Fatal(err)
			}
			s := script{t: t}
			s.Now = time.Unix(0, 0)
			for line := range strings.Lines(string(want)) {
				if !strings.HasPrefix(line, " ") {
					s.run(line)
				}
			}
			if *update {
				err = os.WriteFile(file, []byte(s.out.String()), 0o644)
			} else if s.out.String() != string(want) {
				t.Errorf("got:\n%s", s.out.String())
			}
			if err != nil {
				t.Fatal(err)
			}
		})
	}
}

var (
	strangers  = Policy{Rated: true, Claimable: true, FirstMoveTime: 30 * time.Second}
	tournament = Policy{Compulsory: true, NoTakebacks: true, NoRematch: true}
)

// outcome is what a step returned, taken apart.
type outcome struct {
	changes   []Change
	refusal   *protocol.Error
	notBefore time.Time
}

func outcomeOf(changes []Change, err error) outcome {
	refusal, refused := errors.AsType[*protocol.Error](err)
	early, held := errors.AsType[TooEarly](err)
	if err != nil && !refused && !held {
		panic(err)
	}
	return outcome{changes, refusal, early.Until}
}

type script struct {
	t    *testing.T
	game Game
	Actor
	out strings.Builder
}

func playerNamed(name string) protocol.Player {
	return protocol.Player{ID: name, Name: name, Bot: strings.HasSuffix(name, "bot")}
}

func seatNamed(word string) Seat {
	if word == "open" {
		return Seat{}
	}
	name, invited := strings.CutPrefix(word, "bot:")
	return Seat{Player: playerNamed(name), Taken: !invited}
}

func (s *script) run(line string) {
	s.out.WriteString(line)
	words := strings.Fields(line)
	if len(words) == 0 || words[0] == "#" {
		return
	}
	var err error
	switch words[0] {
	case "start":
		seats := protocol.Sides[Seat]{X: seatNamed(words[1]), O: seatNamed(words[2])}
		draft := Game{ID: "game", Creator: "ann", Seats: seats, Policy: Policy{Pace: time.Second}}
		if slices.Contains(words, "matched") {
			draft.Matched, draft.Policy = true, strangers
		}
		if slices.Contains(words, "clock") {
			draft.Clock = protocol.Clock{InitialMs: 60_000, IncrementMs: 2000}
		}
		if slices.Contains(words, "increment") {
			draft.Clock = protocol.Clock{IncrementMs: 2000}
		}
		if slices.Contains(words, "moveMs") {
			draft.MoveTime = 10 * time.Second
		}
		if slices.Contains(words, "tournament") {
			draft.Creator, draft.Policy = "", tournament
		}
		if slices.Contains(words, "entrants") {
			draft.Policy.FirstMoveTime = 30 * time.Second
		}
		draft.Policy.Swap = slices.Contains(words, "swap")
		s.Actor = Actor{Moment: Moment{Now: s.Now, Absences: new(Absences)}}
		s.game, err = Start(draft, rules.Game{}.Variant(), nil, s.Now)
	case "wait":
		var d time.Duration
		d, err = time.ParseDuration(words[1])
		s.Now = s.Now.Add(d)
		s.apply(outcomeOf(ApplyDeadline(&s.game, s.Moment), nil))
	case "outage":
		s.Resumed = s.Now
	case "lag":
		s.Lag, err = time.ParseDuration(words[1])
	case "away", "back":
		var side rules.Mark
		err = side.UnmarshalText([]byte(words[1]))
		s.Note(side, words[0] == "away", s.Now)
	default:
		err = s.command(words[0], words[1], strings.Join(words[2:], ","))
	}
	if err != nil {
		s.t.Fatalf("%s: %v", line, err)
	}
}

func (s *script) command(player, name, fields string) error {
	message := strings.TrimSuffix(fmt.Sprintf(`{"type":%q,"game":"game",%s`, name, fields), ",") + "}"
	command, err := protocol.DecodeCommand([]byte(message))
	if err != nil {
		return err
	}
	before := s.game
	before.Moves, before.Offers = slices.Clone(before.Moves), slices.Clone(before.Offers)
	s.Player = playerNamed(player)
	result := outcomeOf(Step(&s.game, s.Actor, command))
	if !reflect.DeepEqual(s.game, before) {
		s.t.Errorf("%s wrote to the game that it was given", message)
	}
	s.apply(result)
	return nil
}

func (s *script) apply(result outcome) {
	switch {
	case result.refusal != nil:
		fmt.Fprintf(&s.out, "  %s: %s\n", result.refusal.Code, result.refusal.Message)
	case !result.notBefore.IsZero():
		fmt.Fprintf(&s.out, "  held for %v\n", result.notBefore.Sub(s.Now))
	case len(result.changes) == 0:
		s.out.WriteString("  no change\n")
	case result.changes[0].Kind == Moved:
		s.game = result.changes[0].Game
		turn := s.game.LastTurn(s.Moment)
		fmt.Fprintf(&s.out, "  turn %d: %v at %d,%d%s\n", turn.Seq, turn.Mark, turn.X, turn.Y, clocks(turn.TimeLeftMs, turn.GraceMs))
	default:
		s.game = result.changes[0].Game
		for _, change := range result.changes {
			fmt.Fprintf(&s.out, "  %s\n", summarize(change.Game.State(s.Moment)))
		}
	}
}

func summarize(state *protocol.State) string {
	words := []string{fmt.Sprintf("state %d: %s", state.Seq, state.Status), state.Winner.String(), string(state.Reason), state.Detail}
	for _, side := range sides {
		if player := state.Players.Of(side); player != nil {
			words = append(words, side.String()+"="+player.Name)
		}
	}
	for _, offer := range state.Offers {
		words = append(words, fmt.Sprintf("(%v offers %s)", offer.By, offer.What))
	}
	if state.Matched && !state.Rated {
		words = append(words, "(unrated)")
	}
	if state.Rematch != "" {
		words = append(words, "(has a rematch)")
	}
	if state.Score != nil {
		words = append(words, fmt.Sprintf("(score %v:%v)", state.Score.X, state.Score.O))
	}
	if state.Status == protocol.Play && len(state.Moves) > 0 {
		words = append(words, fmt.Sprintf("(%v to make move %d)", state.Turn, len(state.Moves)+1))
	}
	return strings.Join(strings.Fields(strings.Join(words, " ")), " ") + clocks(state.TimeLeftMs, state.GraceMs)
}

func clocks(leftMs *protocol.Sides[int], graceMs int) string {
	switch {
	case leftMs == nil:
		return ""
	case graceMs > 0:
		return fmt.Sprintf(" [%d %d after %d]", leftMs.X, leftMs.O, graceMs)
	default:
		return fmt.Sprintf(" [%d %d]", leftMs.X, leftMs.O)
	}
}
