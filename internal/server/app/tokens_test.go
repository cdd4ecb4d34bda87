package app_test

import (
	"encoding/json"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
)

func addDevice(t *testing.T, site *testbed.Embedded, id testbed.Identity) (added testbed.Identity) {
	t.Helper()
	if err := json.Unmarshal([]byte(spend(site, makeLink(t, site, id).Code).Body), &added); err != nil {
		t.Fatal(err)
	}
	return added
}

// cookieHeader returns the header with which a browser would send a token.
func cookieHeader(site *testbed.Embedded, id testbed.Identity) string {
	name, _, _ := strings.Cut(site.Request("POST", "/v1/players", `{"name":"Any"}`).Header.Get("Set-Cookie"), "=")
	return "Cookie: " + name + "=" + id.Token
}

func tokenCount(site *testbed.Embedded, id testbed.Identity) int {
	var tokens struct{ Count int }
	site.Get("/v1/me/tokens", &tokens, id.Header())
	return tokens.Count
}

func TestSigningOutEndsOnlyThatTokenAndItsSockets(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		home := site.Connect(site.Person("North"))
		school := site.Connect(addDevice(t, site, home.Identity))
		want(t, "tokens", tokenCount(site, home.Identity), 2)

		response := site.Request("DELETE", "/v1/me/token", "", cookieHeader(site, school.Identity))
		cookies := response.Header.Values("Set-Cookie")
		want(t, "the status", response.Status, http.StatusNoContent)
		want(t, "the cookie is cleared", len(cookies) == 1 && strings.Contains(cookies[0], "Max-Age=0"), true)
		want(t, "its socket's end", websocket.CloseStatus(school.AwaitEnd()), websocket.StatusTryAgainLater)
		_, status := site.Socket(school.Header())
		want(t, "a new socket", status, http.StatusUnauthorized)
		want(t, "a second time", site.Request("DELETE", "/v1/me/token", "", school.Header()).Status, http.StatusUnauthorized)
		want(t, "with no token", site.Request("DELETE", "/v1/me/token", "").Status, http.StatusUnauthorized)

		time.Sleep(3 * time.Second)
		home.Create("")
		want(t, "tokens left", tokenCount(site, home.Identity), 1)
		response = site.Request("DELETE", "/v1/me/token", "", home.Header(), cookieHeader(site, site.Person("South")))
		want(t, "another player's cookie", response.Header.Get("Set-Cookie"), "")
	})
}

func TestSigningOutTheOthersVoidsTheirTokensAndTheCode(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		home, south, game := site.Pair("")
		school, phone := site.Connect(addDevice(t, site, home.Identity)), site.Connect(addDevice(t, site, home.Identity))
		code := makeLink(t, site, school.Identity).Code
		for range 2 {
			want(t, "the status", site.Request("DELETE", "/v1/me/tokens", "", home.Header()).Status, http.StatusNoContent)
		}
		for _, c := range []*testbed.Client{school, phone} {
			want(t, "a socket's end", websocket.CloseStatus(c.AwaitEnd()), websocket.StatusTryAgainLater)
			want(t, "a revoked token", site.Request("DELETE", "/v1/me/tokens", "", c.Header()).Status, http.StatusUnauthorized)
		}
		want(t, "the code", spend(site, code).Status, http.StatusNotFound)
		time.Sleep(3 * time.Second)
		winForX(home, south, game)
	})
}

func TestAPageCannotActAsAnotherPlayerThanItShows(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north, south := site.Person("North"), site.Person("South")
	cookie, link := cookieHeader(site, south), `{"link":"`+makeLink(t, site, north).Code+`"}`
	for _, shown := range []string{north.Player.ID, "none"} {
		for _, request := range [][3]string{
			{"PATCH", "/v1/me", `{"name":"Renamed"}`}, {"POST", "/v1/me/links"}, {"DELETE", "/v1/me/token"}, {"DELETE", "/v1/me/tokens"},
			{"POST", "/v1/players", `{"name":"New"}`}, {"POST", "/v1/players", link}, {"POST", "/v1/tournaments", `{"entrants":["easy","random"]}`},
		} {
			response := site.Request(request[0], request[1], request[2], cookie, "Tictactoe-Player: "+shown)
			want(t, request[0]+" "+request[1], response.Status, http.StatusUnauthorized)
		}
	}

	own := "Tictactoe-Player: " + south.Player.ID
	want(t, "its own player's rename", site.Request("PATCH", "/v1/me", `{"name":"Renamed"}`, cookie, own).Status, http.StatusOK)
	want(t, "its own player's code", site.Request("POST", "/v1/players", link, cookie, own).Status, http.StatusCreated)
	want(t, "the token that the code replaced", site.Request("GET", "/v1/me", "", south.Header()).Status, http.StatusUnauthorized)
}

func TestAnAllowedSiteMaySignOut(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, func(c *app.Config) { c.AllowedOrigins = []string{"https://friend.example"} })
	allowed := site.Request("OPTIONS", "/v1/me/token", "", "Origin: https://friend.example").Header.Get("Access-Control-Allow-Methods")
	want(t, "the preflight allows DELETE", strings.Contains(allowed, "DELETE"), true)
	refused := site.Request("DELETE", "/v1/me/token", "", "Origin: https://other.example", cookieHeader(site, site.Person("North")))
	want(t, "another site", refused.Status, http.StatusForbidden)
}
