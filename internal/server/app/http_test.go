package app_test

import (
	"fmt"
	"net"
	"net/http"
	"net/url"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestRefusalsHaveAStatusAndACode(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	north, bot, wrong := site.Person("North").Header(), site.Bot("mine").Header(), "Authorization: Bearer wrong"
	for _, test := range []struct {
		request, body, header string
		want                  string
	}{
		{"POST /v1/players", ``, "", "400 bad_request"},
		{"POST /v1/players", `{"name":7}`, "", "400 bad_request"},
		{"POST /v1/players", `{}`, "", "400 bad_request"},
		{"POST /v1/players", "{\"name\":\"\xff\"}", "", "400 bad_request"},
		{"POST /v1/players", `{"name":"a\u001b[2J"}`, "", "400 bad_request"},
		{"POST /v1/players", `{"name":"Mine","bot":true}`, "", "400 bad_request"},
		{"POST /v1/players", `{"name":"mine","bot":true}`, "", "409 name_taken"},
		{"POST /v1/players", `{"name":"nightmare","bot":true}`, "", "409 name_taken"},
		{"POST /v1/players", `{"name":"house-1","bot":true}`, "", "409 name_taken"},
		{"POST /v1/players", `{"name":"a"}` + strings.Repeat(" ", 64<<10), "", "413 bad_request"},
		{"POST /v1/players", `{"name":"a"}`, "Origin: https://elsewhere.example", "403 not_allowed"},
		{"POST /v1/players", `{"name":"a"}`, "Origin: null", "403 not_allowed"},
		{"GET /v1/players", ``, "", "405 bad_request"},
		{"GET /v1/me", ``, wrong, "401 unauthorized"},
		{"PATCH /v1/me", `{"name":"a"}`, "", "401 unauthorized"},
		{"PATCH /v1/me", `{"name":"a"}`, bot, "403 not_allowed"},
		{"PATCH /v1/me", `{"name":" "}`, north, "400 bad_request"},
		{"GET /v1/games/nothing", ``, "", "404 not_found"},
		{"GET /v1/games?limit=0", ``, "", "400 bad_request"},
		{"GET /v1/games?next=x", ``, "", "400 bad_request"},
		{"GET /v1/ws", ``, "", "426 bad_request"},
		{"GET /v1/nothing", ``, "", "404 not_found"},
	} {
		method, path, _ := strings.Cut(test.request, " ")
		response := site.Request(method, path, test.body, test.header)
		status, code, _ := strings.Cut(test.want, " ")
		if fmt.Sprint(response.Status) != status || !strings.Contains(response.Body, `"code":"`+code+`"`) {
			t.Errorf("%s %.40q got %d %s, want %s", test.request, test.body, response.Status, response.Body, test.want)
		}
	}
	_, status := site.Socket(wrong)
	want(t, "the socket's status for a wrong token", status, http.StatusUnauthorized)
}

func cookieOf(t *testing.T, response testbed.Response) *http.Cookie {
	t.Helper()
	cookie, err := http.ParseSetCookie(response.Header.Get("Set-Cookie"))
	if err != nil {
		t.Fatal(err)
	}
	return cookie
}

func TestTheCookieIsSetRenewedAndCleared(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	cookie := cookieOf(t, site.Request("POST", "/v1/players", `{"name":"  北 🦊 "}`))
	want(t, "the cookie", cookie.String(), cookie.Name+"="+cookie.Value+"; Path=/; Max-Age=31536000; HttpOnly; SameSite=Lax")

	known := "Cookie: " + cookie.Name + "=" + cookie.Value
	site.Stop()
	site.Start()
	var me protocol.Welcome
	site.Get("/v1/me", &me, known, "Authorization: Basic Zm9yOnByb3h5")
	want(t, "the name", me.Player.Name, "北 🦊")
	want(t, "the renewed cookie", cookieOf(t, site.Request("GET", "/", "", known)), cookie)
	want(t, "Secure over HTTPS", cookieOf(t, site.Request("GET", "/", "", known, "X-Forwarded-Proto: https")).Secure, true)
	ws, _ := site.Socket(known)
	want(t, "the socket's player", testbed.Listen(t, ws, anonymous).Welcome.Player, me.Player)

	unknown := site.Request("GET", "/v1/me", "", "Cookie: "+cookie.Name+"=unknown")
	want(t, "an unknown cookie's player", unknown.Body, `{"games":[]}`+"\n")
	want(t, "its new Max-Age", cookieOf(t, unknown).MaxAge, -1)
	want(t, "the player of a token in the URL", site.Request("GET", "/v1/me?token="+cookie.Value, "").Body, unknown.Body)

	other := testbed.Serve(t).Request("GET", "/", "", known)
	want(t, "what another server on this host does to the cookie", other.Header.Get("Set-Cookie"), "")
}

func TestOnlyOwnAndAllowedOriginsMayAct(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, func(c *app.Config) {
		c.PublicURL = &url.URL{Scheme: "https", Host: "games.example"}
		c.AllowedOrigins = []string{"https://friend.example"}
	})
	for origin, status := range map[string]int{
		site.URL:                    http.StatusSwitchingProtocols,
		"https://games.example":     http.StatusSwitchingProtocols,
		"https://friend.example":    http.StatusSwitchingProtocols,
		"http://games.example":      http.StatusForbidden,
		"http://127.0.0.1:1":        http.StatusForbidden,
		"https://elsewhere.example": http.StatusForbidden,
	} {
		_, got := site.Socket("Origin: " + origin)
		want(t, "the status for "+origin, got, status)
	}
	want(t, "the log names the flag", strings.Contains(site.Log(), "--public-url"), true)

	foreign := site.Request("GET", "/v1/games", "", "Origin: https://elsewhere.example")
	want(t, "a foreign GET", fmt.Sprint(foreign.Status, foreign.Header["Access-Control-Allow-Origin"]), "200 []")
	preflight := site.Request("OPTIONS", "/v1/players", "", "Origin: https://friend.example")
	want(t, "a friend's preflight", fmt.Sprint(preflight.Status, preflight.Header["Access-Control-Allow-Origin"]),
		"204 [https://friend.example]")
}

// listed follows every page of a list of games.
func listed(site *testbed.Embedded, query string, viewer testbed.Identity) (games []string) {
	for next := ""; ; {
		var page struct {
			Games []protocol.State
			Next  string
		}
		site.Get("/v1/games?limit=2&next="+next+"&"+query, &page, viewer.Header())
		for _, game := range page.Games {
			games = append(games, game.Game)
		}
		if next = page.Next; next == "" {
			return games
		}
	}
}

func TestListsShowWaitingAndPrivateGamesOnlyToTheirPeople(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, private := site.Pair("")
	waiting := x.Create(`"public":true`)
	var live, finished []string
	for i := range 6 {
		game := x.Create(`"public":true,"O":"me"`)
		if i%2 == 0 {
			x.Do("resign", game, "")
			finished = slices.Insert(finished, 0, game)
		} else {
			live = slices.Insert(live, 0, game)
		}
	}

	ofX := "player=" + x.Player.ID
	want(t, "live games", listed(site, "", anonymous), live)
	want(t, "X's games, to anyone", listed(site, ofX, anonymous), slices.Concat(live, finished))
	want(t, "X's games, to O", listed(site, ofX, o.Identity), slices.Concat(live, []string{private}, finished))
	want(t, "X's games, to X", listed(site, ofX, x.Identity), slices.Concat(live, []string{waiting, private}, finished))

	var me protocol.Welcome
	site.Get("/v1/me", &me, x.Header())
	want(t, "X's unfinished games", me.Games, slices.Concat(live, []string{waiting, private}))
	want(t, "the public lobby links a private game", strings.Contains(site.Request("GET", "/", "").Body, private), false)
	want(t, "X's lobby does", strings.Contains(site.Request("GET", "/", "", x.Header()).Body, private), true)
}

func TestMetricsCountWhatHappened(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	winForX(x, o, game)
	x.Refused(protocol.NotPlaying, "resign", game, "")
	for series, value := range map[string]float64{
		"tictactoe_connections":                      2,
		"tictactoe_rooms":                            1,
		"tictactoe_moves_total":                      5,
		"tictactoe_move_duration_seconds_count":      5,
		"tictactoe_commit_failures_total":            0,
		`tictactoe_errors_total{code="not_playing"}`: 1,
		`tictactoe_errors_total{code="stale"}`:       0,
	} {
		want(t, series, site.Metric(series), value)
	}
	if commits := site.Metric("tictactoe_commit_duration_seconds_count"); commits < 9 {
		t.Errorf("%v commits were timed, of two players and seven changes", commits)
	}
	want(t, "health", site.Request("GET", "/healthz", "").Status+site.Request("HEAD", "/readyz", "").Status, 200+200)
}

func TestMetricsCanMoveToAnAddressOfTheirOwn(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	site := testbed.Serve(t, func(c *app.Config) { c.MetricsListener = listener })
	operator := testbed.Visit(t, "http://"+listener.Addr().String())
	for _, path := range []string{"/metrics", "/dashboard", "/debug/pprof/goroutine"} {
		want(t, "the public's "+path, site.Request("GET", path, "").Status, http.StatusNotFound)
		want(t, "the operator's "+path, operator.Request("GET", path, "").Status, http.StatusOK)
	}
}

func TestNoTokenReachesAnyoneElse(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair(`"public":true`)
	spectator := site.Connect(anonymous)
	spectator.Do("watch", game, "")
	seen := site.Request("GET", "/", "").Body
	winForX(x, o, game)
	site.Socket(x.Header(), "Origin: https://elsewhere.example")
	site.Request("PATCH", "/v1/me", `{`, x.Header())

	for _, path := range []string{"/", "/g/" + game, "/v1/games/" + game, "/v1/games?player=" + x.Player.ID, "/v1/me", "/metrics"} {
		for _, viewer := range []testbed.Identity{anonymous, o.Identity} {
			seen += fmt.Sprint(site.Request("GET", path, "", viewer.Header()))
		}
	}
	seen += fmt.Sprint(x.Frames(), o.Frames(), spectator.Frames(), site.Log())
	want(t, "X's id is public", strings.Contains(seen, x.Player.ID), true)
	want(t, "a token is", strings.Contains(seen, x.Token) || strings.Contains(seen, o.Token), false)
}

func TestTheDescriptionsRefuseWhatTheyDoNotDescribe(t *testing.T) {
	t.Parallel()
	for _, err := range []error{
		testbed.CheckMessage("event", []byte(`{"type":"pong","extra":1}`)),
		testbed.CheckMessage("command", []byte(`{"type":"move","game":"g"}`)),
		testbed.CheckResponse("GET", "/v1/me", 200, []byte(`{}`)),
		testbed.CheckResponse("GET", "/v1/games/g", 418, []byte(`{"code":"stale","message":"m"}`)),
	} {
		if err == nil {
			t.Error("a wrong message passed")
		}
	}
}

func TestCheckGivesAVerdictForOneBoard(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	const board = `{lineLength: 3, board: [["x","",""],["","",""],["","",""]]}`
	for body, answer := range map[string]string{
		board:                               `200 {"status":"PLAY"}`,
		strings.Replace(board, "x", "o", 1): `200 {"status":"ERROR","error":"Player one must start the game"}`,
		`{`:                                 `200 {"status":"ERROR","error":"line 1, column 2: expected a key, but the input ends"}`,
		board + board:                       `400 {"code":"bad_request","message":"Send one board in each request."}`,
		board + strings.Repeat(" ", 64<<10): `413 {"code":"bad_request","message":"That is too much to send. The most is 64 KiB."}`,
	} {
		response := site.Request("POST", "/v1/check", body)
		want(t, "the answer", fmt.Sprint(response.Status, " ", response.Body), answer+"\n")
	}
}
