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
	"github.com/tictactoe/tictactoe/webclient"
)

func leaders(site *testbed.Embedded, query string) string {
	var board struct{ Ratings []webclient.Rating }
	site.Get("/v1/leaderboard?"+query, &board)
	var lines []string
	for _, r := range board.Ratings {
		lines = append(lines, fmt.Sprint(r.Player.Name, " ", r.Rating, r.Deviation, r.Games, r.Provisional))
	}
	return strings.Join(lines, "; ")
}

// openGame has each side move once, so that the result is rated. It returns the seq.
func openGame(a, b *testbed.Client, game string) int {
	b.Await(game, 1)
	if a.Await(game, 1).Players.X.ID != a.Player.ID {
		a, b = b, a
	}
	a.Move(game, 0, 0)
	b.Move(game, 1, 1)
	return a.Await(game, 3).Seq
}

// beat plays out a matched game, which the loser resigns.
func beat(winner, loser *testbed.Client, game string) {
	openGame(winner, loser, game)
	loser.Do("resign", game, "")
}

func TestAMatchedGameIsRatedOnceAndOnlyOnItsBoard(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north, south, friendly := site.Pair("")
	south.Do("resign", friendly, "")
	want(t, "ratings after a friendly game", leaders(site, ""), "")

	_, _, game := matched(north, south, `"width":4`)
	beat(north, south, game)
	north.Do("offer", game, `"seq":4,"what":"rematch"`)
	south.Do("decline", game, `"what":"rematch"`)
	site.Stop()
	site.Start()
	north, south = site.Connect(north.Identity), site.Connect(south.Identity)
	north.Do("watch", game, "")
	south.Do("watch", game, "")
	north.Do("offer", game, `"seq":4,"what":"rematch"`)
	south.Do("accept", game, `"what":"rematch"`)
	want(t, "ratings", leaders(site, "width=4"), "North 1662 290 1 true; South 1338 290 1 true")
	want(t, "ratings on other boards", leaders(site, "")+leaders(site, "height=4"), "")

	rematch := site.Stored(game).Rematch
	north.Do("offer", rematch, fmt.Sprintf(`"seq":%d,"what":"draw"`, openGame(north, south, rematch)))
	south.Do("accept", rematch, `"what":"draw"`)
	state := site.Stored(rematch)
	want(t, "rated, and the points played for", fmt.Sprint(state.Rated, state.Score.X+state.Score.O), "true 2")
	want(t, "ratings after a tie", leaders(site, "width=4&limit=1"), "North 1577 260 2 true")
	want(t, "the status for no board", site.Request("GET", "/v1/leaderboard?width=x", "").Status, http.StatusBadRequest)
	want(t, "the page marks it", strings.Contains(site.Request("GET", "/leaderboard?width=4", "").Body, `1577</strong><abbr title="provisional">`), true)
}

func TestMatchmakingPrefersANearRatingAndWidens(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		strong, weak := site.Connect(site.Person("Strong")), site.Connect(site.Person("Weak"))
		seek := func(c *testbed.Client) string { return c.Do("seek", "", "") }
		for {
			seek(strong)
			game := seek(weak)
			if game == "" {
				break // they have grown too far apart to be matched at once
			}
			beat(strong, weak, game)
		}
		began, seen := time.Now(), len(testbed.All[*protocol.State](weak))
		game := testbed.Nth[*protocol.State](weak, seen).Game
		want(t, "they waited", time.Since(began) >= time.Second, true)
		beat(strong, weak, game)

		// Someone who has lost a game is nearer to Weak, though Strong came first.
		third, fourth := site.Connect(site.Person("Third")), site.Connect(site.Person("Fourth"))
		_, _, game = matched(third, fourth, "")
		beat(fourth, third, game)
		want(t, "a match across the gap", seek(strong)+seek(weak), "")
		state := third.Await(seek(third), 1)
		want(t, "a loser's opponent is Weak", state.Players.X.Name == "Weak" || state.Players.O.Name == "Weak", true)

		want(t, "a match with another clock", site.Connect(site.Person("Hasty")).Do("seek", "", minuteClock), "")
	})
}

func TestProvisionalRatingsRankLastAndAnAbsenceMakesThemSo(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north, south := site.Connect(site.Person("North")), site.Connect(site.Person("South"))
		for i := range 14 {
			_, _, game := matched(north, south, "")
			pair := []*testbed.Client{north, south}
			beat(pair[i%2], pair[1-i%2], game)
		}
		lucky, unlucky := site.Connect(site.Person("Lucky")), site.Connect(site.Person("Unlucky"))
		_, _, game := matched(lucky, unlucky, "")
		beat(lucky, unlucky, game)
		order := func(text string) string {
			return fmt.Sprint(regexp.MustCompile(`North|South|Lucky|Unlucky`).FindAllString(text, -1))
		}
		want(t, "the order", order(leaders(site, "")), "[South North Lucky Unlucky]")
		want(t, "the page's order", order(site.Request("GET", "/leaderboard", "").Body), "[South North Lucky Unlucky]")

		site.Stop()
		time.Sleep(365 * 24 * time.Hour)
		site.Start()
		want(t, "the order after a year", order(leaders(site, "")), "[Lucky South North Unlucky]")
		want(t, "the leader after a year", leaders(site, "limit=1"), "Lucky 1662 350 1 true")
		want(t, "a player's page marks it", strings.Contains(site.Request("GET", "/p/"+north.Player.ID, "").Body, `<abbr title="provisional">`), true)
	}, withoutLimits)
}

func TestAPlayersPageListsTheirGamesInPages(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	c := site.Connect(site.Person("North"))
	c.Create("")
	for range 30 {
		c.Do("resign", c.Create(`"O":"me","public":true`), "")
	}
	for viewer, counts := range map[testbed.Identity]string{anonymous: "[24 6]", c.Identity: "[24 7]"} {
		var games []int
		for next := []string{"", "/p/" + c.Player.ID}; next != nil; {
			page := site.Request("GET", next[1], "", viewer.Header()).Body
			games, next = append(games, strings.Count(page, `href="/g/`)), regexp.MustCompile(`rel="next" href="(.*?)#games"`).FindStringSubmatch(page)
		}
		want(t, "games on each page", fmt.Sprint(games), counts)
	}
	want(t, "the status for nobody", site.Request("GET", "/p/nobody", "").Status, http.StatusNotFound)
}
