package app_test

import (
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// party is an open tournament and the people who have joined it. The first is its maker.
type party struct {
	*testbed.Embedded
	id     string
	people []testbed.Identity
}

func newParty(s *testbed.Embedded, fields string, names ...string) *party {
	p := &party{Embedded: s}
	for _, name := range names {
		p.people = append(p.people, s.Person(name))
	}
	p.id = s.StartTournament(p.people[0], `"open":true,`+fields).ID
	for _, person := range p.people {
		s.AskTournament(person, p.id, "join", "")
	}
	return p
}

func (p *party) ask(person int, action string) tournament.Report {
	return p.AskTournament(p.people[person], p.id, action, "")
}

// gamesOf returns a person's unfinished games, once the tournament has had time to pair.
func (p *party) gamesOf(person int) []string {
	time.Sleep(time.Second)
	var me protocol.Welcome
	p.Get("/v1/me", &me, p.people[person].Header())
	return me.Games
}

func (p *party) names() string {
	var names []string
	for _, s := range p.Tournament(p.id).Standings {
		names = append(names, s.Name)
	}
	return strings.Join(names, ", ")
}

func TestPeopleAndBotsPlayOutEachOpenFormatAcrossARestart(t *testing.T) {
	for _, format := range []string{`"arena","durationMs":60000`, `"swiss"`, `"knockout"`, `"round-robin"`} {
		t.Run(format, func(t *testing.T) {
			testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
				p := newParty(s, `"entrants":["random"],"format":`+format, "Ann", "Bo", "Ann")
				guest := s.Bot("guest")
				for _, player := range append(p.people, guest) {
					runStrategy(t, s, player, slowBot{time.Second})
				}
				s.AskTournament(p.people[0], p.id, "join", `{"entrant":"guest"}`)
				want(t, "the entrants", p.names(), "random, Ann, Bo, Ann (2), guest")
				want(t, "the status", p.ask(0, "start").Status, tournament.Running)
				time.Sleep(10 * time.Second)
				s.Stop()
				s.Start()

				report := awaitTournament(t, s, p.id)
				want(t, "the status", report.Status, tournament.Finished)
				games := s.TournamentGames(report)
				want(t, "games", len(games), report.Planned)
				for _, standing := range report.Standings {
					want(t, standing.Name+" has played, with no forfeit", standing.Played >= 2 && standing.Forfeits == 0, true)
				}
				for _, name := range report.Exports() {
					want(t, "the status of "+name, s.Request("GET", "/v1/tournaments/"+p.id+"/"+name, "").Status, http.StatusOK)
				}
			})
		})
	}
}

func TestAPairedPersonIsSeatedAndAnAbsenceCostsOnlyClockTime(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"swiss","clock":{"initialMs":300000,"incrementMs":0}`, "Ann", "Bo")
		ann, annsTablet, bo := s.Connect(p.people[0]), s.Connect(p.people[0]), s.Connect(p.people[1])
		p.ask(0, "start")
		first := testbed.Nth[*protocol.State](annsTablet, 0)
		want(t, "the games of Bo", fmt.Sprint(p.gamesOf(1)), "["+first.Game+"]")
		want(t, "its status and tournament", fmt.Sprint(first.Status, first.Tournament, first.Public), fmt.Sprint(protocol.Play, p.id, false))
		ann.Move(first.Game, 0, 0)
		bo.Move(first.Game, 1, 1)

		ann.Close()
		annsTablet.Close()
		time.Sleep(4 * time.Minute)
		ann = s.Connect(p.people[0])
		ann.Do("watch", first.Game, "")
		ann.Move(first.Game, 2, 2)
		bo.Do("resign", first.Game, "")

		second := p.gamesOf(0)[0]
		want(t, "X in the second game", bo.Await(second, 1).Players.X.Name, "Bo")
		ann.AwaitPresence(second, true, true, 0)
		watcher := s.Connect(anonymous)
		watcher.Do("watch", first.Game, "")
		watcher.AwaitPresence(first.Game, false, false, 1)
	})
}

func TestWhoeverDoesNotShowUpLosesAndIsPausedUntilTheyComeBack(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"arena","durationMs":300000`, "Ann", "Bo")
		runStrategy(t, s, p.people[0], slowBot{time.Second})
		p.ask(0, "start")
		time.Sleep(2 * time.Minute)
		report := s.Tournament(p.id)
		bo := standingOf(report, "Bo")
		want(t, "the games, and Bo", fmt.Sprint(report.Games, bo.Losses, bo.Paused, " ", bo.LastForfeit), "1 1 true did not show up")

		late := s.Person("Cy")
		p.people = append(p.people, late)
		want(t, "the late entrant's games so far", standingOf(p.ask(2, "join"), "Cy").Played, 0)
		want(t, "games of the late entrant", len(p.gamesOf(2)), 1)
		want(t, "Cy is paused", standingOf(p.ask(2, "withdraw"), "Cy").Paused, true)
		want(t, "the game outlasts the pause", len(p.gamesOf(2)), 1)
		want(t, "Bo is paused", standingOf(p.ask(1, "join"), "Bo").Paused, false)
		time.Sleep(tournament.FirstMoveTime + time.Second)
		want(t, "games of Bo and Cy", fmt.Sprint(len(p.gamesOf(1)), len(p.gamesOf(2))), "1 0")

		s.AskTournament(p.people[0], p.id, "withdraw", `{"entrant":"`+late.Player.ID+`"}`)
		want(t, "the standings", p.names(), "Ann, Bo")
		want(t, "the status of joining once removed", steer(s, p.id, "join", late), http.StatusForbidden)
	})
}

func TestNoShowsHoldUpARoundForOneFirstMoveAtMost(t *testing.T) {
	for _, format := range []string{"swiss", "knockout", "round-robin"} {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			p := newParty(s, `"format":"`+format+`"`, "Ann", "Bo")
			runStrategy(t, s, p.people[0], slowBot{})
			s.AskTournament(s.Bot("gone"), p.id, "join", "")
			p.ask(0, "start")
			time.Sleep(2*tournament.FirstMoveTime + 5*time.Second)
			report := s.Tournament(p.id)
			want(t, format, fmt.Sprint(report.Status, " ", report.Standings[0].Name, " ", report.Standings[0].Losses), "FINISHED Ann 0")
		})
	}
}

func TestAStoppedArenaKeepsItsTime(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"arena","durationMs":60000`, "Ann", "Bo")
		want(t, "called off", p.ask(0, "stop").Status, tournament.Stopped)
		want(t, "opened again", p.ask(0, "resume").Status, tournament.Waiting)
		p.ask(0, "start")
		time.Sleep(20 * time.Second)
		want(t, "seconds left", (p.ask(0, "stop").LeftMs+500)/1000, 40)
		want(t, "games in play", len(p.gamesOf(1)), 0)
		time.Sleep(time.Hour)
		want(t, "the time left", time.Until(p.ask(0, "resume").EndsAt).Round(time.Second), 40*time.Second)
		want(t, "games in play", len(p.gamesOf(1)), 1)
	})
}

func TestWhoMayJoinStartAndRemove(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"knockout"`, "Ann", "Bo", "Cy")
		ann, bo, stranger := p.people[0], p.people[1], s.Person("Di")
		post := func(by testbed.Identity, action, body string) int {
			return s.Request("POST", "/v1/tournaments/"+p.id+"/"+action, body, by.Header()).Status
		}
		want(t, "a fourth of three", post(stranger, "join", ""), http.StatusTooManyRequests)
		want(t, "joining twice", post(bo, "join", "{}"), http.StatusOK)
		want(t, "nobody joining", post(anonymous, "join", ""), http.StatusUnauthorized)
		want(t, "another's start", post(bo, "start", ""), http.StatusForbidden)
		want(t, "another's bot", post(bo, "join", `{"entrant":"easy"}`), http.StatusForbidden)
		want(t, "another's removal", post(bo, "withdraw", `{"entrant":"Cy"}`), http.StatusForbidden)
		want(t, "a stranger leaving", post(stranger, "withdraw", ""), http.StatusNotFound)
		want(t, "an unknown bot", post(ann, "join", `{"entrant":"nobody"}`), http.StatusNotFound)
		want(t, "joining no tournament", steer(s, "x", "join", bo), http.StatusNotFound)

		s.AskTournament(ann, p.id, "withdraw", `{"entrant":"Cy"}`)
		p.ask(1, "withdraw")
		want(t, "starting alone", post(ann, "start", ""), http.StatusForbidden)
		p.ask(2, "join")
		want(t, "the entrants", p.names(), "Ann, Cy")
		started := p.ask(0, "start").StartedAt
		time.Sleep(time.Second)
		want(t, "starting twice", p.ask(0, "start").StartedAt, started)
		want(t, "joining late", post(bo, "join", ""), http.StatusForbidden)
		want(t, "joining a closed one", steer(s, s.StartTournament(bo, `"entrants":["easy","random"]`).ID, "join", bo), http.StatusForbidden)

		for _, fields := range []string{
			`"format":"arena","entrants":["easy","hard"]`, `"open":true,"durationMs":5000`, `"open":true,"games":3`, `"open":true,"format":"gauntlet"`,
			`"open":true,"format":"arena","durationMs":-1`, `"open":true,"format":"arena","openings":"1,1"`, `"open":true,"entrants":["a=easy"]`,
			`"open":true,"clock":{"initialMs":0,"incrementMs":0}`, `"open":true,"clock":{"initialMs":9000,"incrementMs":-1}`,
			`"open":true,"name":"a\nb"`, `"open":true,"name":"` + strings.Repeat("x", 61) + `"`, `"open":true,"format":"swiss","rounds":21`,
		} {
			want(t, fields, s.Request("POST", "/v1/tournaments", "{"+fields+"}", stranger.Header()).Status, http.StatusBadRequest)
		}
		s.StartTournament(stranger, `"open":true`)
		want(t, "one too many waiting", s.Request("POST", "/v1/tournaments", `{"open":true}`, stranger.Header()).Status, http.StatusTooManyRequests)
	}, func(c *app.Config) { c.Limits.Tournaments = tournament.Limits{Entrants: 3, WaitingPerMaker: 1} })
}

func TestAnOpenTournamentIsUnlistedUnlessPublic(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		unlisted, public := newParty(s, `"name":"Ours"`, "Ann", "Bo"), newParty(s, `"name":" Everyone's ","public":true`, "Cy", "Di")
		want(t, "its name", public.ask(0, "start").Settings.Name, "Everyone's")
		unlisted.ask(0, "start")
		secrets := append(unlisted.gamesOf(0), unlisted.id)
		for _, path := range []string{"/v1/tournaments", "/v1/games", "/t", "/", "/tv", "/v1/games?player=" + unlisted.people[0].Player.ID, "/p/" + unlisted.people[0].Player.ID} {
			page := s.Request("GET", path, "")
			want(t, "the status of "+path, page.Status, http.StatusOK)
			want(t, path+" shows it", slices.ContainsFunc(secrets, func(id string) bool { return strings.Contains(page.Body, id) }), false)
		}
		want(t, "the public one is listed", strings.Contains(s.Request("GET", "/v1/tournaments", "").Body, public.id), true)

		s.Request("PATCH", "/v1/me", `{"name":"Bea"}`, unlisted.people[1].Header())
		time.Sleep(time.Second)
		want(t, "the entrants after a change of name", unlisted.names(), "Ann, Bea")
	})
}

func TestATournamentThatIsCalledOffTakesNobodyAndBarsNobody(t *testing.T) {
	for _, format := range []string{"arena", "swiss"} {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			p := newParty(s, `"format":"`+format+`"`, "Ann", "Bo", "Cy")
			p.ask(0, "stop")
			refusal := s.Request("POST", "/v1/tournaments/"+p.id+"/join", "", s.Person("Di").Header())
			want(t, format+" says "+refusal.Body, strings.Contains(refusal.Body, "called this tournament off"), true)
			pageSays(t, s.Request("GET", "/t/"+p.id, "", p.people[1].Header()), "The organiser has called the tournament off.")
			p.ask(1, "withdraw")
			s.AskTournament(p.people[0], p.id, "withdraw", `{"entrant":"Cy"}`)
			p.ask(0, "resume")
			p.ask(2, "join")
			want(t, "the entrants of the "+format, p.names(), "Ann, Cy")
		})
	}
}

func TestTheWallBeginsWithTheLeadersAndHasTheStandingsNames(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"arena"`, "Sam", "Sam")
		sam := s.Connect(p.people[0])
		p.ask(0, "start")
		sam.Do("resign", p.gamesOf(0)[0], "")
		leaders := p.gamesOf(0)[0]
		for _, name := range []string{"Cy", "Di"} {
			s.AskTournament(s.Person(name), p.id, "join", "")
		}
		time.Sleep(time.Second)

		var list struct{ Games []protocol.State }
		s.Get("/v1/featured?tournament="+p.id, &list)
		want(t, "games in play", len(list.Games), 2)
		first := list.Games[0]
		want(t, "the first", fmt.Sprint(first.Game, " ", first.Players.X.Name, " ", first.Players.O.Name), leaders+" Sam (2) Sam")
		want(t, "the status for no tournament", s.Request("GET", "/v1/featured?tournament=x", "").Status, http.StatusNotFound)
	})
}

func TestOtherPagesListenForAPairingOnlyForAnEntrant(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p, stranger := newParty(s, `"format":"arena"`, "Ann"), s.Person("Bo")
		for _, path := range []string{"/t", "/tv", "/leaderboard", "/ladder", "/p/" + stranger.Player.ID} {
			listens := func(visitor testbed.Identity) bool {
				return strings.Contains(s.Request("GET", path, "", visitor.Header()).Body, "entrant/other-page.js")
			}
			want(t, path+" listens for an entrant, and for a stranger", fmt.Sprint(listens(p.people[0]), listens(stranger)), "true false")
		}
	})
}

func TestABannedOrDeletedEntrantHoldsNobodyUp(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"round-robin"`, "Ann", "Bo", "Cy")
		admin := func(change func(*store.Store) error) {
			want(t, "the operator's error", store.OpenShared(t.Context(), s.Config.Database, change), nil)
		}
		admin(func(db *store.Store) error { return db.Ban(t.Context(), p.people[2].Player.ID, true) })
		want(t, "the entrants before the start", p.names(), "Ann, Bo")
		p.ask(0, "start")
		want(t, "games of Bo", len(p.gamesOf(1)), 1)
		want(t, "the entrants after it", p.names(), "Ann, Bo")

		admin(func(db *store.Store) error { return db.Delete(t.Context(), p.people[1].Player.ID) })
		time.Sleep(5 * time.Second)
		report := s.Tournament(p.id)
		want(t, "the status, and Ann's wins", fmt.Sprint(report.Status, " ", standingOf(report, "Ann").Wins), "FINISHED 2")
	})
}
