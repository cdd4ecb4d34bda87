package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/backend"
)

// listedSeeks returns each seek's name and width, once the list has been built anew.
func listedSeeks(site *testbed.Embedded) (seeks []string) {
	time.Sleep(time.Second)
	var list backend.SeekList
	site.Get("/v1/seeks", &list)
	for _, seek := range list.Seeks {
		seeks = append(seeks, fmt.Sprint(seek.Player.Name, " ", seek.Width))
	}
	return seeks
}

func featured(site *testbed.Embedded) (ids []string) {
	var list backend.GameList
	site.Get("/v1/featured", &list)
	for _, state := range list.Games {
		ids = append(ids, state.Game)
	}
	return ids
}

func TestSeeksAreListedWhileTheyCanBeMatched(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		want(t, "no seeks", site.Request("GET", "/v1/seeks", "").Body, `{"seeks":[]}`+"\n")
		north, south := site.Connect(site.Person("North")), site.Connect(site.Person("South"))
		north.Do("seek", "", `"clock":{"initialMs":60000}`)
		site.Connect(north.Identity).Do("seek", "", `"clock":{"initialMs":60000}`)
		time.Sleep(time.Second)
		want(t, "all that is told of a seek from two tabs", site.Request("GET", "/v1/seeks", "").Body,
			`{"seeks":[{"player":{"id":"`+north.Player.ID+`","name":"North","bot":false},"width":3,"height":3,"lineLength":3,`+
				`"clock":{"initialMs":60000,"incrementMs":0},"rating":1500,"provisional":true}]}`+"\n")
		for visitor, shown := range map[*testbed.Client]bool{north: false, south: true} {
			lobby := site.Request("GET", "/", "", visitor.Header()).Body
			want(t, "North's seek in the lobby of "+visitor.Player.Name, strings.Contains(lobby, `data-mode="join"`), shown)
		}

		for width := 4; width <= 8; width++ {
			south.Do("seek", "", fmt.Sprint(`"width":`, width))
		}
		site.Request("PATCH", "/v1/me", `{"name":"Ada"}`, north.Header())
		want(t, "after many seeks and a new name", listedSeeks(site), []string{"Ada 3", "South 4", "South 5", "South 6"})

		timed := south.Create(`"O":"bot:easy","clock":{"initialMs":60000}`)
		want(t, "while South is busy", listedSeeks(site), []string{"Ada 3"})
		south.Do("resign", timed, "")
		south.Do("unseek", "", `"width":4`)
		want(t, "after that game", listedSeeks(site), []string{"Ada 3", "South 5", "South 6", "South 7"})
		south.Close()
		want(t, "after South has gone", listedSeeks(site), []string{"Ada 3"})
	})
}

func TestGamesWhosePlayersAreThereComeFirst(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		_, _, thinking := site.Pair(`"public":true`)
		_, away, oneAway := site.Pair(`"public":true`)
		site.Pair("")
		away.Close()
		deserter, newest := site.Connect(site.Person("Deserter")), ""
		for range 60 {
			newest = deserter.Create(`"O":"bot:easy","public":true`)
		}
		site.Connect(anonymous).Do("watch", newest, "")
		deserter.Close()
		time.Sleep(time.Second)
		want(t, "the first games", featured(site)[:3], []string{thinking, oneAway, newest})

		time.Sleep(3 * time.Minute)
		want(t, "the games after a long think", featured(site), []string{thinking, oneAway})
		for _, page := range []string{"/", "/tv", "/tv?big"} {
			body := site.Request("GET", page, "").Body
			want(t, page+" has the game that is played", strings.Contains(body, thinking), true)
			want(t, page+" has a deserted game", strings.Contains(body, newest), false)
		}
		site.Connect(deserter.Identity).Do("watch", newest, "")
		time.Sleep(time.Second)
		want(t, "the games after a return", featured(site), []string{newest, thinking, oneAway})
	}, withoutLimits)
}

func TestATournamentTakesOnePlaceInTheLobby(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair(`"public":true`)
		report := site.StartTournament(x.Identity, `"entrants":["random","easy"],"games":20,"concurrency":16,"paceMs":5000`)
		time.Sleep(time.Second)
		games := featured(site)
		if len(games) < 3 || games[1] != game {
			t.Errorf("%s is not second of many: %v", game, games)
		}
		lobby := site.Request("GET", "/", "").Body
		want(t, "places", strings.Count(lobby, `class="game"`), 2)
		want(t, "links to the tournament", strings.Count(lobby, `href="/t/`+report.ID), 1)
	})
}
