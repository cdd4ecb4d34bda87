package app_test

import (
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

var tags = regexp.MustCompile(`(<[^>]*>|\s)+`)

// pageSays checks the text of a page, in which each run of tags is a space.
func pageSays(t *testing.T, page testbed.Response, phrases ...string) {
	t.Helper()
	text := tags.ReplaceAllString(page.Body, " ")
	for _, phrase := range phrases {
		if !strings.Contains(text, phrase) {
			t.Errorf("the page lacks %q: %s", phrase, text)
		}
	}
}

func TestTheDashboardShowsWhatTheMetricsCount(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		pageSays(t, site.Request("GET", "/dashboard", ""), "No errors in this time.", "No bot has played yet.")
		time.Sleep(time.Minute + time.Second)

		person, bot := site.Connect(site.Person("North")), site.Connect(site.Bot("ponderer"))
		game := person.Create(`"O":"bot:ponderer"`)
		bot.Do("join", game, "")
		person.Await(game, 2)
		person.Move(game, 0, 0)
		time.Sleep(300 * time.Millisecond)
		bot.Move(game, 1, 1)
		person.Do("resign", game, "")
		person.Refused(protocol.NotPlaying, "resign", game, "")
		time.Sleep(2 * time.Second)

		pageSays(t, site.Request("GET", "/dashboard", ""),
			"WebSockets 2 ", "moves 0.2 games ended 0.1 ", "not_playing 0.1 ", "ponderer 100 ", "ponderer 300 ", "ponderer 1 0 0 0 300 ")
		want(t, "the bot's wins", site.Metric(`tictactoe_bot_games_total{bot="ponderer",result="win"}`), 1)
		want(t, "the metrics name a person", strings.Contains(site.Request("GET", "/metrics", "").Body, "North"), false)

		time.Sleep(6 * time.Minute)
		pageSays(t, site.Request("GET", "/dashboard", ""), "No errors in this time.", "No bot moved in this time.", "ponderer 1 0 0 0 300 ")
		pageSays(t, site.Request("GET", "/dashboard?span=hour", ""), " 60 40 20 0 minutes ago ", "not_playing 0 ", "ponderer 100 ")
		time.Sleep(time.Hour)
		pageSays(t, site.Request("GET", "/dashboard?span=hour", ""), "No errors in this time.", "No bot moved in this time.")
		pageSays(t, site.Request("GET", "/dashboard?span=day", ""), " 0 hours ago ", "not_playing 0 ", "ponderer 100 ")
	})
}
