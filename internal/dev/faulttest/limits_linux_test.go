package faulttest

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	memoryCapMB = 150
	huge        = 1 << 30 // bytes, and so far past the cap
)

// target is a server, as one case of the test pushes it past a limit.
type target struct {
	*testing.T
	*testbed.Site
	server *testbed.Server
}

func TestEachLimitRefusesWithinAMemoryCapWhileOthersPlay(t *testing.T) {
	for name, test := range map[string]struct {
		exceed func(target)
		flags  []string
	}{
		"a huge message":            {exceed: hugeMessage},
		"a huge body":               {exceed: hugeBodies},
		"huge headers":              {exceed: hugeHeaders},
		"long names and lines":      {exceed: longTexts},
		"a flood of commands":       {exceed: floodOfCommands},
		"a flood of chat":           {exceed: floodOfChat},
		"a client that never reads": {exceed: neverReading},
		"games followed":            {exceed: followedGames},
		"games made":                {exceed: madeGames},
		"games between house bots":  {houseGames, []string{"--max-bot-games=20"}},
		"connections in all":        {sockets(300, http.StatusServiceUnavailable), []string{"--max-connections=300"}},
		"connections of an address": {exceed: sockets(2000, http.StatusTooManyRequests)},
		"silent connections":        {exceed: silentConnections},
		"players of an address":     {newPlayers, []string{"--max-players-per-address=20"}},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			server := testbed.Start(t, test.flags...)
			site := testbed.Visit(t, server.URL)
			x, o, game := site.Pair("")
			x.Move(game, 0, 0)
			o.Move(game, 0, 1)

			test.exceed(target{t, site, server}) // whose connections stay open

			x.Move(game, 1, 0)
			o.Move(game, 1, 1)
			x.Move(game, 2, 0)
			o.AwaitState(game, "the win", func(s *protocol.State) bool { return s.Status == protocol.Win })
			peak := testbed.PeakMB(t, server.Pid())
			if t.Logf("the server held at most %.0f MB", peak); peak > memoryCapMB {
				t.Errorf("that is over the cap of %d", memoryCapMB)
			}
		})
	}
}

// repeating reads as a text over and over, though each Read begins it afresh.
type repeating string

func (r repeating) Read(into []byte) (int, error) {
	return copy(into, strings.Repeat(string(r), len(into)/len(r))), nil
}

func (t target) dial() net.Conn {
	conn, err := net.Dial("tcp", t.server.Addr)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	_ = conn.SetDeadline(time.Now().Add(testbed.Timeout))
	return conn
}

// expectStatus sends a request that goes on for a gigabyte, and reads meanwhile.
func (t target) expectStatus(status int, start string, filler repeating) {
	conn := t.dial()
	go func() { _, _ = io.Copy(conn, io.MultiReader(strings.NewReader(start), io.LimitReader(filler, huge))) }()
	response, err := http.ReadResponse(bufio.NewReader(conn), nil)
	if err != nil {
		t.Fatalf("%q: %v", start, err)
	}
	defer response.Body.Close()
	if response.StatusCode != status {
		t.Errorf("%q got %s", start, response.Status)
	}
}

func hugeMessage(t target) {
	c := t.Connect(testbed.Identity{})
	go func() {
		if message, err := c.Socket.Writer(t.Context(), websocket.MessageText); err == nil {
			_, _ = io.CopyN(message, repeating(" "), huge)
		}
	}()
	if err := c.AwaitEnd(); websocket.CloseStatus(err) != websocket.StatusMessageTooBig {
		t.Errorf("the connection ended with %v", err)
	}
}

func hugeBodies(t target) {
	for _, path := range []string{"/v1/players", "/v1/check", "/v1/solve"} {
		post := "POST " + path + " HTTP/1.1\r\nHost: localhost\r\n"
		t.expectStatus(http.StatusRequestEntityTooLarge, fmt.Sprintf("%sContent-Length: %d\r\n\r\n", post, huge), "[")
		t.expectStatus(http.StatusRequestEntityTooLarge, post+"Transfer-Encoding: chunked\r\n\r\n", "8\r\n[[[[[[[[\r\n")
	}
}

func hugeHeaders(t target) {
	t.expectStatus(http.StatusRequestHeaderFieldsTooLarge, "GET /", "a")
	t.expectStatus(http.StatusRequestHeaderFieldsTooLarge, "GET / HTTP/1.1\r\n", "A: b\r\n")
}

func longTexts(t target) {
	c := t.Connect(t.Person(strings.Repeat("北", 32)))
	if got := t.Request("POST", "/v1/players", `{"name":"`+strings.Repeat("北", 33)+`"}`); !strings.Contains(got.Body, "bad_request") {
		t.Errorf("a long name got %+v", got)
	}
	game := c.Create("")
	c.Do("chat", game, `"text":"`+strings.Repeat("北", 200)+`"`)
	c.Refused(protocol.BadRequest, "chat", game, `"text":"`+strings.Repeat("北", 201)+`"`)
}

// flood sends a command many times without waiting. At least allowed of them must
// succeed, and some must be limited, with a time to wait.
func (t target) flood(c *testbed.Client, allowed int, name, game, fields string) {
	answers := make([]func() protocol.Event, 10*allowed)
	for i := range answers {
		answers[i] = c.Begin(name, game, fields)
	}
	refused := 0
	for i, answer := range answers {
		if refusal, ok := answer().(*protocol.Error); ok {
			if refused++; i < allowed || refusal.Code != protocol.Limited || refusal.RetryMs == 0 {
				t.Fatalf("%s number %d got %+v", name, i, *refusal)
			}
		}
	}
	if refused == 0 {
		t.Errorf("no %s was refused", name)
	}
}

func floodOfCommands(t target) {
	t.flood(t.Connect(testbed.Identity{}), 200, "ping", "", "")
}

func floodOfChat(t target) {
	c := t.Connect(t.Person("East"))
	t.flood(c, 5, "chat", c.Create(""), `"text":"hello"`)
}

// neverReading asks for long answers until the server stops taking its commands.
func neverReading(t target) {
	ws, _ := t.Socket()
	ping := []byte(`{"type":"ping","ref":"` + strings.Repeat("r", 4000) + `"}`)
	for sent := 0; sent < huge; sent += len(ping) {
		written := make(chan error, 1)
		go func() { written <- ws.Write(context.Background(), websocket.MessageText, ping) }()
		select {
		case err := <-written:
			if err != nil {
				t.Fatal(err)
			}
		case <-time.After(time.Second):
			return
		}
	}
	t.Error("the server took a gigabyte of commands whose answers nobody read")
}

// untilLimited repeats a command, waiting out any limit on its rate, and returns
// how often it succeeded.
func (t target) untilLimited(begin func(done int) (answer func() protocol.Event)) (done int) {
	for done < 1000 {
		switch refusal, refused := begin(done)().(*protocol.Error); {
		case !refused:
			done++
		case refusal.Code != protocol.Limited:
			t.Fatalf("got %+v", *refusal)
		case strings.Contains(refusal.Message, "sending commands"):
			time.Sleep(time.Duration(refusal.RetryMs) * time.Millisecond)
		default:
			return done
		}
	}
	return done
}

func followedGames(t target) {
	var games []string
	for range 3 {
		c := t.Connect(t.Person("East"))
		for range 100 {
			games = append(games, c.Create(""))
		}
		c.Refused(protocol.Limited, "create", "", "")
	}
	c := t.Connect(testbed.Identity{})
	if followed := t.untilLimited(func(i int) func() protocol.Event { return c.Begin("watch", games[i], "") }); followed != 200 {
		t.Errorf("followed %d games", followed)
	}
}

// madeGames calls each game off on a connection of its own, so that only the rate
// of making them can be what refuses.
func madeGames(t target) {
	player := t.Person("East")
	made := t.untilLimited(func(int) func() protocol.Event {
		c := t.Connect(player)
		defer c.Close()
		answer := c.Begin("create", "", "")()
		if ok, created := answer.(*protocol.OK); created {
			c.Do("resign", ok.Game, "")
		}
		return func() protocol.Event { return answer }
	})
	if made < 120 || made == 1000 {
		t.Errorf("made %d games", made)
	}
}

func houseGames(t target) {
	c := t.Connect(t.Person("East"))
	const slowGame = `"X":"bot:random","O":"bot:random","paceMs":60000`
	for range 20 {
		c.Create(slowGame)
	}
	c.Refused(protocol.Limited, "create", "", slowGame)
}

func sockets(limit, status int) func(target) {
	return func(t target) {
		for open := 2; open < limit+100; open++ { // the players have two
			if ws, got := t.Socket(); open < limit && ws == nil || open >= limit && got != status {
				t.Fatalf("socket number %d got %d", open+1, got)
			}
		}
	}
}

func silentConnections(t target) {
	for range 3000 {
		t.dial()
	}
	t.Connect(t.Person("East")) // accepted after all of those
	files, err := os.ReadDir(fmt.Sprintf("/proc/%d/fd", t.server.Pid()))
	if err != nil || len(files) > 2100 {
		t.Errorf("the server has %d files open (error: %v)", len(files), err)
	}
}

func newPlayers(t target) {
	for made := 2; made < 200; made++ { // the players are two
		if got := t.Request("POST", "/v1/players", `{"name":"East"}`); got.Status != http.StatusCreated {
			if made < 20 || got.Status != http.StatusTooManyRequests || got.Header.Get("Retry-After") == "" {
				t.Errorf("player number %d got %+v", made+1, got)
			}
			return
		}
	}
	t.Error("no player was refused")
}
