package app_test

import (
	"io"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	slowTournament = `"entrants":["random","easy"],"games":40,"concurrency":2,"paceMs":1000,"seed":1`
	livePart       = "X-Live-Part: 1"
)

func TestASharedPageShowsEachVisitorOnlyTheirOwn(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker, other := s.Person("Maker-name"), s.Person("Other-name")
		page := "/t/" + s.StartTournament(maker, slowTournament).ID
		for _, path := range []string{page, page + "?big", "/t", "/dashboard", "/", "/tv"} {
			for _, visitor := range []testbed.Identity{maker, other, anonymous, maker} {
				got := s.Request("GET", path, "", visitor.Header())
				want(t, path+" has a stop button", strings.Contains(got.Body, "data-order"), visitor == maker && strings.HasPrefix(path, page))
				for _, person := range []testbed.Identity{maker, other} {
					if person != visitor && (strings.Contains(got.Body, person.Player.Name) || strings.Contains(got.Body, person.Player.ID)) {
						t.Errorf("%s shows %s to %q", path, person.Player.Name, visitor.Player.Name)
					}
				}
			}
		}
		private := s.Connect(other).Create(`"public":false`)
		for _, visitor := range []testbed.Identity{other, maker, anonymous} {
			want(t, "the lobby has a private game", strings.Contains(s.Request("GET", "/", "", visitor.Header(), livePart).Body, private), visitor == other)
		}
		s.Request("PATCH", "/v1/me", `{"name":"New-name"}`, other.Header())
		want(t, "the page has the new name", strings.Contains(s.Request("GET", page, "", other.Header()).Body, "New-name"), true)
	})
}

func TestALivePageIsPolledForItsLivePartAlone(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		id := s.StartTournament(maker, slowTournament).ID
		time.Sleep(100 * time.Millisecond)
		for _, path := range []string{"/t/" + id, "/t", "/dashboard", "/"} {
			part := s.Request("GET", path, "", livePart)
			if !strings.HasPrefix(part.Body, "<ttt-live") || !strings.Contains(s.Request("GET", path, "").Body, part.Body) {
				t.Errorf("the live part of %s is %s", path, part.Body)
			}
			want(t, path+" unchanged", s.Request("GET", path, "", livePart, "If-None-Match: "+part.Header.Get("ETag")).Status, http.StatusNotModified)
		}
		version := s.Request("GET", "/t/"+id, "", livePart).Header.Get("ETag")
		steer(s, id, "stop", maker)
		pageSays(t, s.Request("GET", "/t/"+id, "", livePart, "If-None-Match: "+version), "Stopped")
	})
}

// No time passes in this test, so nothing that is shared grows old.
func TestASharedAnswerShowsEachChangeAtOnce(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker, bot := s.Person("North"), s.Bot("mine")
		s.Connect(bot)
		id := s.StartTournament(maker, `"entrants":["mine","easy"]`).ID
		everywhere := func(words string) {
			t.Helper()
			for _, path := range []string{"/t/" + id, "/t", "/v1/tournaments/" + id, "/v1/tournaments"} {
				want(t, path+" says "+words, strings.Contains(s.Request("GET", path, "").Body, words), true)
			}
		}
		for range 2 {
			steer(s, id, "resume", maker)
			everywhere("RUNNING")
			steer(s, id, "stop", maker)
			everywhere("STOPPED")
		}
		want(t, "deleting", store.OpenShared(t.Context(), s.Config.Database, func(db *store.Store) error { return db.Delete(t.Context(), bot.Player.ID) }), nil)
		everywhere("Deleted bot")

		x, _, game := s.Pair("")
		s.Request("GET", "/g/"+game+"/board.svg", "")
		s.Request("PATCH", "/v1/me", `{"name":"West"}`, x.Header())
		pageSays(t, s.Request("GET", "/g/"+game+"/board.svg", ""), "West")
	})
}

func TestLargeReportsArePagedAndSharedByTheirSlowReaders(t *testing.T) {
	database, _, _ := withHistory(t, history{games: 100, tournaments: 4, entrants: 64})
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		var list struct {
			Tournaments []tournament.Report
			Next        string
		}
		s.Get("/v1/tournaments?limit=200", &list)
		want(t, "the first page ends early", len(list.Tournaments) == 1 && list.Next != "", true)

		// Copies of the report would be more than slow readers may hold, and some would be cut off.
		var bodies []io.ReadCloser
		for range 260 {
			response, err := s.HTTP.Get(s.URL + "/v1/tournaments/" + list.Tournaments[0].ID)
			if err != nil {
				t.Fatal(err)
			}
			defer response.Body.Close()
			bodies = append(bodies, response.Body)
		}
		for _, body := range bodies {
			_, err := io.Copy(io.Discard, body)
			want(t, "a slow reader's error", err, nil)
		}
	}, func(c *app.Config) { c.Database = database })
}

func TestACrowdGetsSnapshotsOfTheBoardsAndTheBigScreenStaysLive(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		page := "/t/" + s.StartTournament(s.Person("North"), slowTournament).ID
		followsSockets := func(path string) bool { return strings.Contains(s.Request("GET", path, "").Body, "<ttt-tv") }
		poll := func(viewers int) {
			for range 5 {
				for range viewers {
					s.Request("GET", page, "", livePart)
				}
				time.Sleep(time.Second)
			}
		}
		time.Sleep(250 * time.Millisecond) // so that no request falls in the instant between two games
		poll(40)
		want(t, "a class follows sockets", followsSockets(page), true)
		poll(70)
		want(t, "a crowd follows sockets", followsSockets(page), false)
		pageSays(t, s.Request("GET", page, ""), "In play X: ", "Many people are watching")
		want(t, "the big screen follows sockets", followsSockets(page+"?big"), true)
		time.Sleep(time.Minute)
		want(t, "a later viewer follows sockets", followsSockets(page), true)
	})
}
