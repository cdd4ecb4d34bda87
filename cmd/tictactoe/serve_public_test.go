package main

import (
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestAPublicServer(t *testing.T) {
	onEachService(t, []string{"--no-chat", "--keep", "1s"}, map[string]func(service){
		"no chat": service.hasNoChat, "keep": service.prunes,
	})
}

func (s service) hasNoChat() {
	x, o, game := s.pair("North")
	x.Refused(protocol.NotAllowed, "chat", game, `"text":"hello"`)
	o.Refused(protocol.NotAllowed, "chat", game, `"text":"hello"`)
	s.wantResponse(s.get("/g/"+game), http.StatusOK, `aria-controls="chat" hidden>`)
	begin(s.T, homeAt(s.TempDir()), "play", s.a.URL, "--name=West", "--o=random").expect(`also enter "draw" or "takeback"\.`)
}

func (s service) prunes() {
	x, o, unfinished := s.pair("North")
	rated, _ := s.rate(x, o, 4)
	stopped := s.a.StartTournament(x.Identity, `"entrants":["random","easy"],"games":10000,"concurrency":1`).ID
	testbed.Eventually(s.T, "a game has a result", func() bool { return s.a.Tournament(stopped).Games > 0 })
	s.a.Request(http.MethodPost, "/v1/tournaments/"+stopped+"/stop", "", x.Header())
	finished := s.a.StartTournament(x.Identity, `"entrants":["random","easy"],"games":4`).ID
	s.awaitTournament(finished, tournament.Finished)

	x, o, old := s.pair("East") // the last to end, so all the others are older
	x.Do("resign", old, "")
	testbed.Eventually(s.T, "the old games go", func() bool {
		return s.get("/v1/games/"+old).Status == http.StatusNotFound &&
			strings.Contains(s.get("/t/"+finished).Body, "no longer keeps these games")
	})
	testbed.Eventually(s.T, "the room that is still awake knows", func() bool {
		refusal, ok := o.Begin("offer", old, fmt.Sprintf(`"what":"rematch","seq":%d`, o.Await(old, 3).Seq))().(*protocol.Error)
		return ok && refusal.Code == protocol.NotFound
	})
	x.Refused(protocol.NotFound, "watch", old, "")

	s.b.Stored(unfinished)
	s.b.Stored(rated)
	s.b.TournamentGames(s.b.Tournament(stopped))
	s.wantResponse(s.get("/v1/tournaments/"+finished+"/games.csv"), http.StatusNotFound, "only its standings")
	s.wantResponse(s.get("/v1/tournaments/"+finished+"/standings.csv"), http.StatusOK, "easy")
	if report := s.b.Tournament(finished); !report.Pruned || report.Games != 4 || strings.Contains(s.get("/t/"+finished).Body, "games.csv") {
		s.Errorf("the tournament is %+v, or its page offers its games", report)
	}
}

func TestAnAgeMayBeInDays(t *testing.T) {
	t.Parallel()
	const refused = -1
	for text, want := range map[string]time.Duration{
		"": 0, "30d": 720 * time.Hour, "1d12h": 36 * time.Hour, "90m": 90 * time.Minute,
		"0": refused, "30": refused, "d": refused, "-1d": refused, "-1h": refused, "1d-1h": refused, "1.5d": refused, "5ms": refused,
		"999999d": refused, "65535d2000000h": refused,
	} {
		got := age(refused)
		if err := got.UnmarshalText([]byte(text)); time.Duration(got) != want || (err != nil) != (want == refused) {
			t.Errorf("%q is %v, %v", text, time.Duration(got), err)
		}
	}
}
