package app_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestPollsAndViewersRequestsLeaveTheCookieAlone(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		page := "/t/" + site.StartTournament(x.Identity, slowTournament).ID
		for _, token := range []string{x.Token, "unknown"} {
			cookie := cookieHeader(site, testbed.Identity{Token: token})
			changes := func(path string, headers ...string) bool {
				return site.Request("GET", path, "", append(headers, cookie)...).Header.Get("Set-Cookie") != ""
			}
			for _, path := range []string{"/", page, "/t", "/dashboard"} {
				want(t, "a poll of "+path+" changes the cookie", changes(path, livePart), false)
			}
			for _, path := range []string{page, "/t", "/tv", "/dashboard", "/v1/games"} {
				want(t, path+" changes the cookie", changes(path), false)
			}
			for _, path := range []string{"/", "/g/" + game, "/link", "/v1/me"} {
				want(t, path+" changes the cookie", changes(path), true)
			}
		}
	})
}
