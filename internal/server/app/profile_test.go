package app_test

import (
	"fmt"
	"html"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

var nextLink = regexp.MustCompile(`rel="next" href="([^"#]*)`)

func TestTheLeaderboardIsPagedAndAlwaysHasTheVisitorsRow(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		var winner, loser *testbed.Client
		for i := range 51 {
			winner, loser = site.Connect(site.Person(fmt.Sprint("Winner", i))), site.Connect(site.Person(fmt.Sprint("Loser", i)))
			_, _, game := matched(winner, loser, `"width":4`)
			beat(winner, loser, game)
		}
		for _, visitor := range []*testbed.Client{winner, loser} {
			var ranks []string
			ownRanks, listed := map[string]bool{}, map[string]bool{}
			for next := []string{"", "/leaderboard?width=4"}; next != nil; {
				page := site.Request("GET", html.UnescapeString(next[1]), "", visitor.Header()).Body
				want(t, "own rows", strings.Count(page, "<small>you</small>"), 1)
				for _, row := range regexp.MustCompile(`<tr([^>]*)>\s*<td>(\d+)</td>\s*<td><a href="(.*?)"`).FindAllStringSubmatch(page, -1) {
					if row[1] != "" {
						ownRanks[row[2]] = true
					}
					if !strings.Contains(row[1], "apart") {
						ranks, listed[row[3]] = append(ranks, row[2]), true
					}
				}
				next = nextLink.FindStringSubmatch(page)
			}
			want(t, "rows, players, the last rank, and the visitor's ranks", fmt.Sprint(len(ranks), len(listed), ranks[101:], len(ownRanks)), "102 102 [102] 1")
		}
		pageSays(t, site.Request("GET", "/leaderboard?width=4&page=9", ""), "The leaderboard is not this long.")
	}, withoutLimits)
}

func TestAPlayersPageMarksDatesAndFiltersTheirOwnGames(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north, south, private := site.Pair("")
		south.Await(private, 2)
		north.Do("resign", private, "")
		_, _, rated := matched(north, south, `"width":4`)
		beat(north, south, rated)
		north.Do("resign", north.Create(""), "")
		north.Create(`"X":"bot:easy","O":"bot:random","public":true`)

		path, names := "/p/"+north.Player.ID, strings.NewReplacer(private, "private", rated, "rated")
		listed := func(query string, viewer testbed.Identity) string {
			page := site.Request("GET", path+query, "", viewer.Header()).Body
			return names.Replace(strings.Join(regexp.MustCompile(`/g/[^"]*`).FindAllString(page, -1), " "))
		}
		stranger := site.Person("West")
		for query, games := range map[string][2]string{
			"":                      {"/g/rated /g/private", "/g/rated"},
			"?show=won":             {"/g/rated", "/g/rated"},
			"?show=lost":            {"/g/private", ""},
			"?show=private":         {"/g/private", ""},
			"?board=3x3-3":          {"/g/private", ""},
			"?board=4x3-3&show=won": {"/g/rated", "/g/rated"},
		} {
			want(t, "the player's and a stranger's games of "+query, [2]string{listed(query, north.Identity), listed(query, stranger)}, games)
			want(t, "an anonymous visitor's games of "+query, listed(query, anonymous), games[1])
		}
		page := site.Request("GET", path+"?show=rated", "", north.Header())
		pageSays(t, page, "4×3, 3 in a row Rated 1 Jan 2000, 00:00 UTC", "Rating 4×3, 3 in a row 1,500 ", "rated games", "now 1,662")
		want(t, "a board's link keeps the filter", strings.Contains(page.Body, `?board=4x3-3&amp;show=rated"`), true)
		pageSays(t, site.Request("GET", path, "", north.Header()), "3×3, 3 in a row Private 1 Jan 2000")
	})
}
