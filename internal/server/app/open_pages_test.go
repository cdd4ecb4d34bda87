package app_test

import (
	"fmt"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

const ownPart = "X-Live-Part: own"

// page returns the tournament's page as one of the people sees it.
func (p *party) page(person int, query string, headers ...string) testbed.Response {
	return p.Request("GET", "/t/"+p.id+query, "", append(headers, p.people[person].Header())...)
}

func pageLacks(t *testing.T, page testbed.Response, texts ...string) {
	t.Helper()
	want(t, "the status", page.Status, http.StatusOK)
	for _, text := range texts {
		want(t, "the page has "+text, strings.Contains(page.Body, text), false)
	}
}

func TestAWaitingTournamentsPagesInviteAndOnlyItsMakerRunsIt(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"name":"Friday club","format":"swiss","entrants":["easy"]`, "Ann", "Bo", "Ann")
		s.Connect(s.Bot("guest"))
		link := "/t/" + p.id
		pageSays(t, p.page(0, ""), "Friday club Swiss · 3×3, 3 in a row · 1 min, plus 2 s a move", "You are in. Waiting for the organiser to start.",
			"Open to join 4 entrants Start Call it off", "easy bot × Ann × Bo × Ann (2) ×", "Add a bot random casual medium hard nightmare guest", "Invite people")
		pageLacks(t, p.page(1, ""), "/start", "/stop", "data-entrant", "Elo", "Crosstable")
		pageSays(t, p.page(2, "", ownPart), "Ann (2) You are in.", "Leave")
		pageSays(t, s.Request("GET", link, ""), "Your name Join")
		pageSays(t, s.Request("GET", link+"?big", ""), "Scan to join", link, "easy bot Ann Bo Ann (2)")
		for _, query := range []string{"", "?big", "?of=1"} {
			want(t, query+" is kept from search engines", strings.Contains(p.page(0, query).Body, `content="noindex"`), true)
		}
		pageLacks(t, newParty(s, `"public":true`, "Cy").page(0, ""), "noindex")

		for _, headers := range [][]string{{p.people[1].Header()}, {p.people[1].Header(), ownPart}} {
			pageSays(t, s.Request("GET", "/t", "", headers...), "Your tournaments Friday club", "unlisted Open to join 4 entrants")
		}
		pageLacks(t, s.Request("GET", "/t", "", p.people[0].Header(), livePart), p.id)
		pageLacks(t, s.Request("GET", "/t", "", s.Person("Stranger").Header()), p.id)

		p.ask(0, "stop")
		pageSays(t, p.page(0, ""), "Called off 4 entrants Open it again")
		pageLacks(t, s.Request("GET", link, ""), "Join", "Invite people")
		for _, query := range []string{"?of=5", "?of=1&against=5", "?of=x", "?page=0", "?round=-1"} {
			want(t, "the status of "+query, p.page(0, query).Status, http.StatusBadRequest)
		}
	})
}

func TestAnEntrantsPagesFollowThemThroughAnArena(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"arena","durationMs":120000,"seed":7`, "Ann", "Bo")
		ann := s.Connect(p.people[0])
		p.ask(0, "start")
		game := testbed.Nth[*protocol.State](ann, 0).Game
		time.Sleep(10 * time.Second)
		bo := s.Connect(p.people[1])
		bo.Do("watch", game, "")
		want(t, "the time left for the first move", bo.Await(game, 1).FirstMoveMs, 20_000)
		ann.Move(game, 0, 0)
		want(t, "that for the second", testbed.Nth[*protocol.Turn](ann, 0).FirstMoveMs, 30_000)

		gamePage := func(visitor testbed.Identity) testbed.Response {
			return s.Request("GET", "/g/"+game, "", visitor.Header())
		}
		pageSays(t, s.Request("GET", "/", "", p.people[1].Header()), "Your tournament game has begun")
		pageSays(t, gamePage(p.people[1]), "Pause after this game")
		pageLacks(t, gamePage(anonymous), "next-step", "entrant/")
		pageSays(t, p.page(1, "?big"), "1:50 left Scan to join", "X: Ann O: Bo")

		time.Sleep(32 * time.Second)
		pageLacks(t, gamePage(p.people[1]), "data-present", "Pause after")
		pageLacks(t, s.Request("GET", "/", "", p.people[1].Header()), "Your tournament game has begun")
		pageSays(t, p.page(0, "", ownPart), "Place 1 Ann 2 points Waiting for an opponent. Everyone else is paused. Pause")
		pageSays(t, p.page(1, ""), "Place 2 Bo 0 points You are paused", "Come back", "2 Bo paused 0", "The seed is 7.", "Ann 1–0 Bo did not show up")
		s.AskTournament(p.people[0], p.id, "withdraw", `{"entrant":"Bo"}`)
		pageSays(t, p.page(1, "", ownPart), "Bo The organiser has removed you.")
		pageLacks(t, p.page(1, "", ownPart), "data-order", "Join")

		time.Sleep(2 * time.Minute)
		pageSays(t, p.page(0, "?big"), "Finished 1 game Ann wins", "Ann Place 1 2 points")
		pageLacks(t, p.page(0, ""), "data-every-ms", "data-order", "Elo", "Ratings over time")
	})
}

func TestAKnockoutIsABracketAndALotIsCalledALot(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		p := newParty(s, `"format":"knockout"`, "Ann", "Bo", "Cy", "Di", "Ed")
		p.ask(0, "start")
		time.Sleep(2 * time.Second)
		for _, query := range []string{"", "?big"} {
			pageSays(t, p.page(0, query), "Quarter-finals Ann a bye Di 0 Ed 0 Bo a bye Cy a bye Semi-finals Ann Bo Cy Final")
		}
		time.Sleep(35 * time.Second) // Di has X, and does not show up
		pageSays(t, p.page(0, "?big"), "4 are still in", "Di 0 Ed won 2", "Semi-finals Ann 0 Ed 0 Bo 0 Cy 0")
		pageLacks(t, p.page(0, "?big"), "leads", "first place", "Elo")

		level := s.StartTournament(p.people[0], `"entrants":["hard","nightmare"],"format":"knockout","games":2,"openingMoves":0,"nodes":20000`)
		winner := awaitTournament(t, s, level.ID).Standings[0].Name
		for _, path := range []string{"/t", "/t/" + level.ID, "/t/" + level.ID + "?big"} {
			pageSays(t, s.Request("GET", path, ""), winner+" wins the final by lot")
		}
		big := s.Request("GET", "/t/"+level.ID+"?big", "")
		pageSays(t, big, winner+" by lot 3", winner+" Place 1")
		pageLacks(t, big, "Ratings over time", "95%")
	})
}

func TestASwissShowsEachRoundAndEachNameAndCellLeadsToItsGames(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		const field = `"entrants":["easy","twin=easy","random","medium"],"seed":1,`
		made := awaitTournament(t, s, s.StartTournament(maker, field+`"format":"swiss"`).ID)
		page := func(query string) testbed.Response { return s.Request("GET", "/t/"+made.ID+query, "") }
		pageSays(t, page(""), "Round 2", "seed 1")
		pageSays(t, page("?round=1"), "Round 1 easy")
		pageSays(t, page("?big"), "Round 2", "Place 1")

		made = awaitTournament(t, s, s.StartTournament(maker, field+`"games":60`).ID)
		want(t, "cells with links", len(regexp.MustCompile(`<td[^>]*><a href="\?of=\d&amp;against=\d">`).FindAllString(page("").Body, -1)), 12)

		count := func(query string) string {
			rows := regexp.MustCompile(`(?s)<ul class="results">.*</ul>`).FindString(page(query).Body)
			return fmt.Sprint(strings.Count(rows, `href="/g/`), strings.Count(rows, ">easy<"), strings.Count(rows, ">twin<"))
		}
		want(t, "games, easy and twin between the two", count("?of=1&against=2"), "60 60 60")
		want(t, "the same for twin and random", count("?of=3&against=2"), "60 0 60")
		next := regexp.MustCompile(`from=\d+`).FindString(page("?of=2").Body)
		var first, second, easy, twin int
		_, _ = fmt.Sscan(count("?of=2"), &first)
		_, _ = fmt.Sscan(count("?of=2&"+next), &second, &easy, &twin)
		want(t, "the two pages of twin's games", fmt.Sprint(first, second, twin), "100 80 80")
	})
}

func TestACrowdBehindOneAddressJoinsAtOnceAndIsPaged(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		var names []string
		for i := range 130 {
			names = append(names, fmt.Sprint("Guest-", i+1))
		}
		p := newParty(s, `"format":"arena"`, names...)
		for _, person := range p.people[:30] {
			s.Connect(person) // a page has one socket for its entrant, and one for its boards
			s.Connect(person)
		}
		pageSays(t, p.page(1, "?big"), "30 others Guest-31", "Guest-130")
		p.ask(0, "start")
		time.Sleep(2 * time.Second)
		pageLacks(t, p.page(1, "", livePart), `?of=101"`)
		pageSays(t, p.page(129, ""), "Place 1 Guest-130 0 points Your game is in play.", "1 Guest-100 0")
		pageSays(t, p.page(1, "?page=2"), "1 Guest-101 0", "1 Guest-130 0")
		pageSays(t, p.page(1, "?big"), "Standings and 98 more")
		want(t, "two entrants share the live part", p.page(1, "", livePart).Body, p.page(129, "", livePart).Body)
	})
}
