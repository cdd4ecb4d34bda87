package load_test

import (
	"context"
	"net"
	"net/http"
	"net/http/httptest"
	"net/http/httputil"
	"net/url"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func noLimits(c *app.Config) { c.Limits = app.Limits{} }

// oneGame ends by its count of moves, which is enough to finish a game.
func oneGame(url string) load.Config {
	return load.Config{
		Dialect: load.Native(url, &protocol.Clock{InitialMs: 600_000}), Variant: rules.Variant{Width: 3, Height: 3, LineLength: 3}, Games: 1, Spectators: 1,
		Seed: 1, Duration: time.Hour, Moves: 20, Timeout: testbed.Timeout,
	}
}

func TestItPlaysOnARealServer(t *testing.T) {
	t.Parallel()
	for name, rate := range map[string]float64{"flat out": 0, "at a rate": 2000} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			config := oneGame(testbed.Serve(t, noLimits).URL)
			config.Games, config.Spectators, config.Moves, config.Rate = 4, 2, 120, rate
			config.Stagger, config.WarmUp = true, 10*time.Millisecond
			r, err := load.Run(t.Context(), config)
			if err != nil || r.Errors != 0 || r.Connections != 16 || r.Moves != 120 || r.Deliveries != 240 || r.Behind != 0 {
				t.Fatalf("got %+v, %v", r, err)
			}
			if r.Games < 120/9-4 || r.P50Ms > r.P99Ms || r.P99Ms > r.MaxMs {
				t.Errorf("got %+v", r)
			}
		})
	}
}

// tamper is a proxy that lets change replace each message to players, or each to
// spectators, with any number of others.
func tamper(t *testing.T, target string, spectators bool, change func(string) []string) string {
	address, _ := url.Parse(target)
	routes := http.NewServeMux()
	routes.Handle("/", httputil.NewSingleHostReverseProxy(address))
	routes.HandleFunc("/v1/ws", func(w http.ResponseWriter, r *http.Request) {
		token := r.Header["Authorization"]
		back, _, err := websocket.Dial(t.Context(), target+"/v1/ws", &websocket.DialOptions{HTTPHeader: http.Header{"Authorization": token}})
		if err != nil {
			return
		}
		front, err := websocket.Accept(w, r, nil)
		if err != nil {
			return
		}
		go pass(front, back, unchanged)
		if spectators == (token == nil) {
			pass(back, front, change)
		} else {
			pass(back, front, unchanged)
		}
	})
	proxy := httptest.NewServer(routes)
	t.Cleanup(proxy.Close)
	return proxy.URL
}

func pass(from, to *websocket.Conn, change func(string) []string) {
	defer to.CloseNow()
	for {
		kind, message, err := from.Read(context.Background())
		if err != nil {
			return
		}
		for _, changed := range change(string(message)) {
			_ = to.Write(context.Background(), kind, []byte(changed))
		}
	}
}

func unchanged(message string) []string { return []string{message} }

// repeat sends each message that has some text a number of times.
func repeat(text string, times int) func(string) []string {
	return func(message string) []string {
		if !strings.Contains(message, text) {
			return unchanged(message)
		}
		return []string{message, message}[:times]
	}
}

func replace(pairs ...string) func(string) []string {
	return func(message string) []string { return unchanged(strings.NewReplacer(pairs...).Replace(message)) }
}

func TestItCatchesABadEvent(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, noLimits)
	for name, c := range map[string]struct {
		change func(string) []string
		want   string
	}{
		"a doubled turn":  {repeat(`"seq":4,`, 2), "move 2 came again"},
		"a doubled state": {repeat(`"seq":2,`, 2), "move 0 came again"},
		"a missing turn":  {repeat(`"seq":3,`, 0), "is missing"},
		"a missing end":   {repeat(`"reason"`, 0), "is missing"},
		"a wrong seq":     {replace(`"seq":3,`, `"seq":30,`), "before it was made"},
		"a wrong mark":    {replace(`"mark":"O"`, `"mark":"X"`), "move 2 came as X"},
		"a wrong cell":    {replace(`"x":1`, `"x":2`), "came as"},
		"a wrong turn":    {replace(`"turn":"O","timeLeftMs"`, `"turn":"X","timeLeftMs"`), "move 1 came as"},
		"a wrong game":    {replace(`"turn","game":"`, `"turn","game":"other`), "from game other"},
		"a wrong board":   {replace(`[["",`, `[["O",`), "board does not match"},
		"a wrong result":  {replace(`"WIN"`, `"TIE"`, `"TIE"`, `"WIN"`), "where the rules give"},
	} {
		for audience, spectators := range map[string]bool{"players": false, "spectators": true} {
			t.Run(name+" for "+audience, func(t *testing.T) {
				t.Parallel()
				config := oneGame(tamper(t, site.URL, spectators, c.change))
				if c.want == "is missing" {
					config.Timeout = 3 * time.Second
				}
				r, err := load.Run(t.Context(), config)
				if err != nil || r.Errors != 1 || !strings.Contains(r.FirstErrors[0], c.want) {
					t.Errorf("got %+v, %v; want the error %q", r, err, c.want)
				}
			})
		}
	}
}

func TestAStateStandsForTheTurnsBeforeIt(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, noLimits)
	config := oneGame(site.URL)
	config.Moves = 1
	for ; ; config.Moves++ { // until it is the length of the first game
		if r, err := load.Run(t.Context(), config); err != nil || r.Errors > 0 {
			t.Fatalf("got %+v, %v", r, err)
		} else if r.Games == 1 {
			break
		}
	}
	config.Dialect = load.Native(tamper(t, site.URL, true, repeat(`"type":"turn"`, 0)), nil)
	if r, err := load.Run(t.Context(), config); err != nil || r.Errors > 0 || r.Deliveries != config.Moves {
		t.Errorf("got %+v, %v; want %d deliveries", r, err, config.Moves)
	}
}

func TestALimitNamesTheWayToLiftIt(t *testing.T) {
	t.Parallel()
	for name, lower := range map[string]func(*app.Config){
		"players":     func(c *app.Config) { c.Limits.PlayersPerAddress = 1 },
		"connections": func(c *app.Config) { c.Limits.Connections = 2 },
		"games":       func(c *app.Config) { c.Limits.CreatedPerMinute = 1 },
	} {
		_, err := load.Run(t.Context(), oneGame(testbed.Serve(t, lower).URL))
		if err == nil || !strings.Contains(err.Error(), "serve --no-limits") {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestItGivesUpOnASilentServer(t *testing.T) {
	t.Parallel()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	config := oneGame("http://" + listener.Addr().String())
	config.Timeout = 50 * time.Millisecond
	if _, err := load.Run(t.Context(), config); err == nil || !strings.Contains(err.Error(), "silent") {
		t.Errorf("got %v", err)
	}
}

func TestAnInterruptedRunReportsWhatItHas(t *testing.T) {
	t.Parallel()
	ctx, interrupt := context.WithCancel(t.Context())
	defer interrupt()
	config := oneGame(tamper(t, testbed.Serve(t, noLimits).URL, false, func(message string) []string {
		if strings.Contains(message, `"seq":5,`) {
			interrupt()
		}
		return unchanged(message)
	}))
	config.Moves = 0
	if r, err := load.Run(ctx, config); err != nil || r.Errors != 0 || r.Moves < 2 {
		t.Errorf("got %+v, %v", r, err)
	}
}
