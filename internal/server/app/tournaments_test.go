package app_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// awaitTournament lets fake time pass until a tournament is not running.
func awaitTournament(t *testing.T, s *testbed.Embedded, id string) tournament.Report {
	t.Helper()
	for range 600 {
		if report := s.Tournament(id); report.Status != tournament.Running {
			return report
		}
		time.Sleep(time.Second)
	}
	t.Fatalf("it is still running: %+v", s.Tournament(id))
	return tournament.Report{}
}

// runBot plays medium on a socket until it is stopped or the test ends.
func runBot(t *testing.T, s *testbed.Embedded, bot testbed.Identity) (stop func()) {
	strategy, _ := bots.House("medium", bots.Options{Seed: 1})
	return runStrategy(t, s, bot, strategy)
}

func runStrategy(t *testing.T, s *testbed.Embedded, bot testbed.Identity, strategy bots.Strategy) (stop func()) {
	conn, err := protocol.Dial(t.Context(), s.URL, protocol.DialOptions{Token: bot.Token, HTTPClient: s.HTTP})
	if err != nil {
		t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(t.Context())
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer conn.Close()
		_ = bots.Play(ctx, conn, strategy)
	}()
	stop = func() { cancel(); <-ended }
	t.Cleanup(stop)
	return stop
}

func steer(s *testbed.Embedded, id, action string, who testbed.Identity) int {
	return s.Request(http.MethodPost, "/v1/tournaments/"+id+"/"+action, "", who.Header()).Status
}

func TestEachFormatIsPlayedOutInRealRooms(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		runBot(t, s, s.Bot("mine"))
		for format, games := range map[string]int{"round-robin": 24, "gauntlet": 12, "swiss": 16, "knockout": 12} {
			started := s.StartTournament(maker, `"entrants":["mine","random","easy","medium"],"games":4,"seed":3,"format":"`+format+`"`)
			want(t, format+"'s planned games", started.Planned, games)
			report := awaitTournament(t, s, started.ID)
			want(t, format, fmt.Sprint(report.Status, len(s.TournamentGames(report))), fmt.Sprint(tournament.Finished, report.Planned))

			var list struct{ Games []*protocol.State }
			s.Get("/v1/games?tournament="+report.ID, &list)
			want(t, "the games listed", len(list.Games), report.Games)
			s.Get("/v1/games?live=true&tournament="+report.ID, &list)
			want(t, "the live games", len(list.Games), 0)
		}
		want(t, "tournaments running", s.Metric("tictactoe_tournaments"), 0)
		want(t, "rooms", s.Metric("tictactoe_rooms"), 0)

		var first, second struct {
			Tournaments []tournament.Report
			Next        string
		}
		s.Get("/v1/tournaments?limit=3", &first)
		s.Get("/v1/tournaments?limit=3&next="+first.Next, &second)
		want(t, "the pages", fmt.Sprint(len(first.Tournaments), len(second.Tournaments), second.Next), "3 1")
	})
}

func TestTheServerResumesItsTournamentsWithTheSameGames(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		const fields = `"entrants":["random","easy","medium"],"format":"swiss","games":10,"seed":5,"concurrency":3,"paceMs":100`
		maker := s.Person("North")
		whole := awaitTournament(t, s, s.StartTournament(maker, fields).ID)

		id := s.StartTournament(maker, fields).ID
		for range 3 {
			time.Sleep(950 * time.Millisecond)
			want(t, "the status", s.Tournament(id).Status, tournament.Running)
			s.Stop()
			time.Sleep(time.Minute)
			s.Start()
		}
		broken := awaitTournament(t, s, id)
		want(t, "the standings", broken.Standings, whole.Standings)
		expected := s.TournamentGames(whole)
		for i, game := range s.TournamentGames(broken) {
			game.Game = expected[i].Game
			want(t, "a game", game, expected[i])
		}
	})
}

func TestOnlyTheMakerStopsAndResumesATournament(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		const fields = `"entrants":["random","easy"],"games":40,"concurrency":5,"paceMs":100,"seed":1,"key":"k"`
		maker, other := s.Person("North"), s.Person("South")
		id := s.StartTournament(maker, fields).ID
		want(t, "the same key's tournament", s.StartTournament(maker, fields).ID, id)
		for range 3 {
			time.Sleep(750 * time.Millisecond)
			want(t, "a stranger's stop", steer(s, id, "stop", other), http.StatusForbidden)
			want(t, "an anonymous stop", steer(s, id, "stop", anonymous), http.StatusUnauthorized)
			want(t, "the maker's stop", steer(s, id, "stop", maker), http.StatusOK)
			want(t, "a second stop", steer(s, id, "stop", maker), http.StatusOK)
			stopped := s.Tournament(id)
			s.Stop()
			s.Start()
			time.Sleep(time.Minute)
			want(t, "a stopped tournament, later", s.Tournament(id), stopped)
			if games := s.TournamentGames(stopped); stopped.Status != tournament.Stopped || len(games) == 0 || len(games) == 40 {
				t.Fatalf("it stopped as %+v", stopped)
			}
			want(t, "a stranger's resume", steer(s, id, "resume", other), http.StatusForbidden)
			want(t, "the maker's resume", steer(s, id, "resume", maker), http.StatusOK)
		}
		want(t, "the games", len(s.TournamentGames(awaitTournament(t, s, id))), 40)
		want(t, "a late stop", steer(s, id, "stop", maker), http.StatusOK)
		want(t, "the status", s.Tournament(id).Status, tournament.Finished)
	})
}

func TestABotThatIsAwayForfeitsAndTheTournamentGoesOn(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		bot := s.Bot("-mine")
		leave := runBot(t, s, bot)
		id := s.StartTournament(s.Person("North"), `"entrants":["-mine","easy"],"games":4,"paceMs":1000,"seed":1`).ID
		time.Sleep(1500 * time.Millisecond)
		leave()
		time.Sleep(70 * time.Second)
		runBot(t, s, bot)

		report := awaitTournament(t, s, id)
		for i, game := range s.TournamentGames(report) {
			want(t, fmt.Sprint("whether game ", game.Number, " was forfeited"), game.Detail == "away for 30 s", i < 2)
		}
		sheet, err := csv.NewReader(strings.NewReader(s.Request(http.MethodGet, "/v1/tournaments/"+id+"/standings.csv", "").Body)).ReadAll()
		if err != nil || len(sheet) != 3 || sheet[0][6] != "forfeits" || sheet[2][1] != "'-mine" || sheet[2][6] != "2" {
			t.Errorf("the standings are %q, %v", sheet, err)
		}
		sheet, err = csv.NewReader(strings.NewReader(s.Request(http.MethodGet, "/v1/tournaments/"+id+"/games.csv", "").Body)).ReadAll()
		if err != nil || len(sheet) != 5 || sheet[1][3] != "'-mine" || sheet[2][4] != "'-mine" {
			t.Errorf("the games are %q, %v", sheet, err)
		}
	})
}

func TestAnSPRTStopsOnceItKnows(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		for entrants, result := range map[string]string{`"medium","random"`: "H1", `"random","medium"`: "H0"} {
			report := awaitTournament(t, s, s.StartTournament(s.Person("North"), `"entrants":[`+entrants+`],"sprt":[0,50],"seed":1`).ID)
			games := len(s.TournamentGames(report))
			if report.Status != tournament.Finished || report.SPRT.Result != result || games%2 == 1 || games > 200 || (*report.LOS > 0.5) != (result == "H1") {
				t.Errorf("%s ended after %d games with %+v", entrants, games, report.SPRT)
			}
		}
	})
}

func TestAServerBoundsItsTournaments(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		const two = `"entrants":["random","easy"],`
		maker := s.Person("North")
		refused := func(who testbed.Identity, fields string, status int, words string) {
			t.Helper()
			if got := s.Request(http.MethodPost, "/v1/tournaments", "{"+fields+"}", who.Header()); got.Status != status || !strings.Contains(got.Body, words) {
				t.Errorf("%s gave %d %s", fields, got.Status, got.Body)
			}
		}
		refused(anonymous, two+`"games":2`, 401, "token")
		refused(maker, `"entrants":["easy","mine=/bin/true"]`, 404, "No bot named")
		refused(maker, `"entrants":["easy","house-organiser"]`, 404, "No bot named")
		refused(maker, `"entrants":["easy","hard=random"]`, 400, "cannot be named")
		refused(maker, `"entrants":["easy","<b>=random"]`, 400, "cannot be named")
		refused(maker, `"entrants":["easy"]`, 400, "2 to 256 entrants")
		refused(maker, `"entrants":["easy","easy"]`, 400, "entered twice")
		refused(maker, `"entrants":"easy"`, 400, "such as")
		for fields, words := range map[string]string{
			`"format":"ladder"`: "format", `"width":11`: "width", `"games":-1`: "games", `"rounds":1`: "Only a Swiss",
			`"format":"swiss","rounds":2`: "1 to 1", `"openingMoves":5`: "0 to 4", `"seed":-1`: "seed", `"paceMs":-1`: "pace",
			`"sprt":[5,0]`: "smaller first", `"sprt":[]`: "two leads", `"sprt":[0,5],"games":3`: "even", `"concurrency":-1`: "concurrency",
		} {
			refused(maker, two+fields, 400, words)
		}
		for _, fields := range []string{`"games":20001`, `"concurrency":33`, `"thinkMs":5001`, `"nodes":10000001`, `"marginMs":60001`, `"options":{"easy":{"clock":{"initialMs":3600000}}}`} {
			refused(maker, two+fields, 429, "at most")
		}

		began := time.Now()
		for i := range 8 {
			if i > 0 && i%2 == 0 {
				refused(maker, two+`"games":2`, 429, "You have 2 tournaments running")
				maker = s.Person("North")
			}
			s.StartTournament(maker, two+`"games":1000`)
		}
		refused(s.Person("South"), two+`"games":2`, 429, "as many tournaments as it can")
		time.Sleep(2 * time.Second)
		if games, most := s.Metric("tictactoe_games_total"), 50+50*time.Since(began).Seconds(); games < 100 || games > most {
			t.Errorf("%v games were played, of at most %v", games, most)
		}
	})
}

func TestATournamentThatRunsTooLongIsStopped(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		began := time.Now()
		id := s.StartTournament(s.Person("North"), `"entrants":["random","easy"],"games":100,"concurrency":1,"paceMs":1000`).ID
		want(t, "the status", awaitTournament(t, s, id).Status, tournament.Stopped)
		want(t, "the time", time.Since(began).Round(10*time.Second), time.Minute)
	}, func(c *app.Config) { c.Limits.Tournaments.RunningTime = time.Minute })
}
