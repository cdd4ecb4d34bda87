package app_test

import (
	"database/sql"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

func TestAFailingTournamentCostsOnlyItself(t *testing.T) {
	const ofIt = ` WHERE id = $1`
	for name, c := range map[string]struct {
		damage, logged string
		page           int
	}{
		"a panic in the schedule": {`UPDATE tournaments SET settings = json_set(settings, '$.format', 'x')` + ofIt, "panic", 200},
		"a panic in a game":       {`UPDATE tournaments SET settings = json_remove(settings, '$.seed')` + ofIt, "panic", 200},
		"a missing entrant":       {`UPDATE tournaments SET settings = json_set(settings, '$.entrants[0]', 'x')` + ofIt, "no bot named", 200},
		"damaged settings":        {`UPDATE tournaments SET settings = '{'` + ofIt, "damaged", 404},
		"damaged results":         {`UPDATE tournaments SET results = '[]'` + ofIt, "damaged", 404},
		"a damaged game":          {`UPDATE games SET moves = 'x' WHERE tournament = $1 AND slot = 1`, "damaged", 200},
	} {
		t.Run(name, func(t *testing.T) {
			testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
				const fields = `"entrants":["random","easy"],"games":8,"concurrency":2,"paceMs":100,"openingMoves":0,"seed":1`
				maker := s.Person("North")
				failing, sound := s.StartTournament(maker, fields).ID, s.StartTournament(maker, fields).ID
				time.Sleep(1050 * time.Millisecond)
				s.Stop()
				db, err := sql.Open("sqlite", s.Config.Database)
				if err == nil {
					defer db.Close()
					_, err = db.Exec(c.damage, failing)
				}
				if err != nil {
					t.Fatal(err)
				}
				s.Start()

				want(t, "the other's status", awaitTournament(t, s, sound).Status, tournament.Finished)
				s.Stop()
				s.Start()
				time.Sleep(5 * time.Second)
				var status string
				var unfinished int
				err = db.QueryRow(`SELECT status, (SELECT count(*) FROM games WHERE unfinished) FROM tournaments`+ofIt, failing).Scan(&status, &unfinished)
				want(t, "its status and its games in play", []any{status, unfinished, err}, []any{"STOPPED", 0, nil})
				want(t, "failures logged", strings.Count(s.Log(), "a tournament has failed"), 1)
				want(t, "the log gives the cause", strings.Contains(s.Log(), c.logged), true)
				want(t, "its page", s.Request("GET", "/t/"+failing, "").Status, c.page)
				want(t, "the list has the other", strings.Contains(s.Request("GET", "/t", "").Body, sound), true)
				want(t, "a new one", s.Request("POST", "/v1/tournaments", "{"+fields+"}", maker.Header()).Status, http.StatusCreated)
			})
		})
	}
}

// The start calls the game off while the tournament reads it, in either order.
func TestATournamentGoesOnWhenAnEntrantWasDeletedDuringAStop(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		for range 10 {
			bot := s.Bot("mine")
			leave := runBot(t, s, bot)
			id := s.StartTournament(maker, `"entrants":["mine","easy"],"games":1,"paceMs":2000`).ID
			time.Sleep(time.Second)
			leave()
			s.Stop()
			want(t, "deleting", store.OpenShared(t.Context(), s.Config.Database, func(db *store.Store) error { return db.Delete(t.Context(), bot.Player.ID) }), nil)
			s.Start()
			want(t, "the status", awaitTournament(t, s, id).Status, tournament.Finished)
		}
	})
}
