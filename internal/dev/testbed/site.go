package testbed

import (
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
)

// Site is a server as a test's clients reach it. Every JSON response is checked
// against the published description.
type Site struct {
	URL  string
	HTTP *http.Client

	t testing.TB
}

// Visit returns the site at a URL on loopback.
func Visit(t testing.TB, url string) *Site {
	return &Site{URL: url, HTTP: &http.Client{Transport: &http.Transport{DisableKeepAlives: true}}, t: t}
}

// Identity is a player with their token. The zero Identity is anonymous.
type Identity struct {
	Player protocol.Player `json:"player"`
	Token  string          `json:"token"`
}

// Header returns the identity's Authorization, as an argument of [Site.Request].
func (id Identity) Header() string {
	if id.Token == "" {
		return "Authorization: "
	}
	return "Authorization: Bearer " + id.Token
}

// Response is an answer that has been read whole.
type Response struct {
	Status int
	Header http.Header
	Body   string
}

// Request sends one request. Each header is written "Name: value".
func (s *Site) Request(method, path, body string, headers ...string) Response {
	s.t.Helper()
	request, err := http.NewRequest(method, s.URL+path, strings.NewReader(body))
	if err != nil {
		s.t.Fatal(err)
	}
	request.Header = headerOf(headers)
	request.Host = request.Header.Get("Host")
	response, err := s.HTTP.Do(request)
	if err != nil {
		s.t.Fatal(err)
	}
	defer response.Body.Close()
	data, err := io.ReadAll(response.Body)
	if err != nil {
		s.t.Fatal(err)
	}
	if response.Header.Get("Content-Type") == "application/json" && method != http.MethodHead {
		if err := CheckResponse(method, request.URL.Path, response.StatusCode, data); err != nil {
			s.t.Errorf("%s %s gave %d %s, which is not as described: %v", method, path, response.StatusCode, data, err)
		}
	}
	return Response{response.StatusCode, response.Header, string(data)}
}

func headerOf(lines []string) http.Header {
	header := http.Header{}
	for _, line := range lines {
		if name, value, _ := strings.Cut(line, ": "); value != "" {
			header.Add(name, value)
		}
	}
	return header
}

// Get reads a route that must answer 200 with JSON.
func (s *Site) Get(path string, into any, headers ...string) {
	s.t.Helper()
	s.decode(s.Request(http.MethodGet, path, "", headers...), http.StatusOK, into)
}

func (s *Site) decode(response Response, status int, into any) {
	s.t.Helper()
	if err := json.Unmarshal([]byte(response.Body), into); err != nil || response.Status != status {
		s.t.Fatalf("got %d %s, want %d (%v)", response.Status, response.Body, status, err)
	}
}

// Person makes a player.
func (s *Site) Person(name string) (id Identity) {
	s.t.Helper()
	s.decode(s.Request(http.MethodPost, "/v1/players", fmt.Sprintf(`{"name":%q}`, name)), http.StatusCreated, &id)
	return id
}

// Bot makes a player that is a bot.
func (s *Site) Bot(name string) (id Identity) {
	s.t.Helper()
	s.decode(s.Request(http.MethodPost, "/v1/players", fmt.Sprintf(`{"name":%q,"bot":true}`, name)), http.StatusCreated, &id)
	return id
}

// Stored returns a game as the database has it.
func (s *Site) Stored(game string) (state *protocol.State) {
	s.t.Helper()
	s.Get("/v1/games/"+game, &state)
	return state
}

// Metric returns the value of a series, such as `tictactoe_rooms`.
func (s *Site) Metric(series string) float64 {
	s.t.Helper()
	body := s.Request(http.MethodGet, "/metrics", "").Body
	found := regexp.MustCompile(`(?m)^` + regexp.QuoteMeta(series) + ` (\S+)$`).FindStringSubmatch(body)
	if found == nil {
		s.t.Fatalf("there is no metric %s", series)
	}
	value, err := strconv.ParseFloat(found[1], 64)
	if err != nil {
		s.t.Fatal(err)
	}
	return value
}

// Pair starts a game between two new people. fields go into its create command.
func (s *Site) Pair(fields string) (x, o *Client, game string) {
	s.t.Helper()
	x, o = s.Connect(s.Person("North")), s.Connect(s.Person("South"))
	game = x.Create(fields)
	o.Do("join", game, "")
	x.Await(game, 2)
	return x, o, game
}
