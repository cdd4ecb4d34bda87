package app_test

import (
	"encoding/json"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// drawnMoves fills 20×20 with no five, in pairs of cells across.
func drawnMoves() (moves []rules.Cell) {
	var sides [2][]rules.Cell
	for n := range 400 {
		side := (n%20/2 + n/20) % 2
		sides[side] = append(sides[side], rules.Cell{X: n % 20, Y: n / 20})
	}
	for i := range 400 {
		moves = append(moves, sides[i%2][i/2])
	}
	return moves
}

func TestTheLongestGameFitsEveryMessageAndRoute(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		moves := drawnMoves()
		opening, _ := json.Marshal(moves[:399])
		spaced := strings.ReplaceAll(string(opening), ",", ", ") // as Python writes it
		person := s.Connect(s.Person("North"))
		game := person.Create(`"rule":"exact","width":20,"height":20,"O":"me","opening":` + spaced)
		state := s.Request("GET", "/v1/games/"+game, "").Body
		want(t, "the solution", s.Request("POST", "/v1/solve", state).Body, `{"status":"PLAY","turn":"O","value":"TIE","move":{"x":17,"y":19}}`+"\n")
		person.Move(game, moves[399].X, moves[399].Y)
		state = s.Request("GET", "/v1/games/"+game, "").Body
		want(t, "the verdict", s.Request("POST", "/v1/check", state).Body, `{"status":"TIE"}`+"\n")
	})
}

func TestTheLadderKeepsEachRuleApartAcrossARestart(t *testing.T) {
	exact, freestyle := rules.Variant{Rule: rules.Exact}.WithDefaults(), rules.Variant{Rule: rules.Freestyle}.WithDefaults()
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		mine := s.Bot("mine")
		leave := s.JoinLadder(mine, protocol.Ladder{Version: "v1", Boards: []rules.Variant{exact}}, houseStrategy("random"))
		games := func(rule string) (count int) {
			var ladder backend.Ladder
			s.Get("/v1/ladder?rule="+rule, &ladder)
			for _, rating := range ladder.Ratings {
				if rating.Player.ID == mine.Player.ID {
					count += rating.Games - rating.Forfeits
				}
			}
			return count
		}
		for i := 0; i < 100 && games("exact") == 0; i++ {
			time.Sleep(200 * time.Millisecond)
		}
		leave()
		s.Stop()
		s.Start()
		want(t, "whether it has games under each rule", []bool{games("exact") > 0, games("freestyle") > 0}, []bool{true, false})
	}, func(c *app.Config) { c.LadderBoards = []rules.Variant{freestyle, exact} })
}

func TestATournamentTakesARuleOrNamesTheWrongOne(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		for rule, part := range map[string]string{
			`"exact"`: `"width":15,"height":15,"lineLength":5,"rule":"exact"`, `"renju"`: `rule\" must be`, `1`: `rule\" must be`,
		} {
			body := `{"entrants":["random","easy"],"games":1,"openingMoves":0,"rule":` + rule + `}`
			got := s.Request("POST", "/v1/tournaments", body, "Authorization: Bearer "+maker.Token).Body
			if !strings.Contains(got, part) {
				t.Errorf("%s gives %s", rule, got)
			}
		}
	})
}
