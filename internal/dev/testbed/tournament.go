package testbed

import (
	"encoding/json"
	"net/http"
	"strings"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

// StartTournament makes one from the fields of a request's body.
func (s *Site) StartTournament(maker Identity, fields string) (report tournament.Report) {
	s.t.Helper()
	s.decode(s.Request(http.MethodPost, "/v1/tournaments", "{"+fields+"}", maker.Header()), http.StatusCreated, &report)
	return report
}

// AskTournament posts an action such as "join", which must succeed.
func (s *Site) AskTournament(by Identity, id, action, body string) (report tournament.Report) {
	s.t.Helper()
	s.decode(s.Request(http.MethodPost, "/v1/tournaments/"+id+"/"+action, body, by.Header()), http.StatusOK, &report)
	return report
}

// Tournament returns one as it stands.
func (s *Site) Tournament(id string) (report tournament.Report) {
	s.t.Helper()
	s.Get("/v1/tournaments/"+id, &report)
	return report
}

// ExportedGame is a line of games.jsonl.
type ExportedGame struct {
	Number, Round, OpeningMoves int
	Game, X, O, Reason, Detail  string
	Moves                       []rules.Cell
}

// TournamentGames returns those that have a result, and fails the test unless
// they are the ones that the report counts.
func (s *Site) TournamentGames(report tournament.Report) (games []ExportedGame) {
	s.t.Helper()
	played, last := map[string]int{}, 0
	for line := range strings.Lines(s.Request(http.MethodGet, "/v1/tournaments/"+report.ID+"/games.jsonl", "").Body) {
		var game ExportedGame
		if err := json.Unmarshal([]byte(line), &game); err != nil || game.Number <= last {
			s.t.Fatalf("after game %d comes %s (%v)", last, line, err)
		}
		games, last = append(games, game), game.Number
		played[game.X]++
		played[game.O]++
	}
	for _, standing := range report.Standings {
		if played[standing.Name] != standing.Played || len(games) != report.Games {
			s.t.Fatalf("%d games are stored, of which %v; the report has %d, and %+v", len(games), played, report.Games, standing)
		}
	}
	return games
}
