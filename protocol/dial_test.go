package protocol_test

import (
	"context"
	"errors"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"reflect"
	"testing"
	"time"

	"github.com/coder/websocket"
	"go.uber.org/goleak"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

// caller is a program that uses Dial.
type caller struct {
	protocol.Conn
	t *testing.T
}

func dial(t *testing.T, url string, options protocol.DialOptions) caller {
	t.Helper()
	conn, err := protocol.Dial(t.Context(), url, options)
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	c := caller{conn, t}
	next[*protocol.Welcome](c)
	return c
}

func (c caller) send(command protocol.Command) {
	c.t.Helper()
	if err := c.Send(c.t.Context(), command); err != nil {
		c.t.Fatal(err)
	}
}

// next returns the next event other than presence, which must be an E.
func next[E protocol.Event](c caller) E {
	c.t.Helper()
	ctx, cancel := context.WithTimeout(c.t.Context(), testbed.Timeout)
	defer cancel()
	for {
		event, err := c.Receive(ctx)
		if _, skip := event.(*protocol.Presence); skip {
			continue
		}
		wanted, ok := event.(E)
		if !ok {
			c.t.Fatalf("got %#v, %v; want a %T", event, err, wanted)
		}
		return wanted
	}
}

// quiet checks that nothing else is on its way.
func (c caller) quiet() {
	c.t.Helper()
	c.send(&protocol.Ping{Ref: "quiet"})
	if pong := next[*protocol.Pong](c); pong.Ref != "quiet" {
		c.t.Errorf("the pong's ref is %q", pong.Ref)
	}
}

// seated dials through a proxy as X, in a game whose O is a plain client.
func seated(t *testing.T) (site *testbed.Embedded, network *testbed.Proxy, x caller, o *testbed.Client, game string) {
	site = testbed.Serve(t)
	network = testbed.NewProxy(t, site.URL[len("http://"):])
	x = dial(t, network.URL, protocol.DialOptions{Token: site.Person("North").Token})
	x.send(&protocol.Create{})
	game = next[*protocol.State](x).Game
	o = site.Connect(site.Person("South"))
	o.Do("join", game, "")
	next[*protocol.State](x)
	x.quiet()
	return site, network, x, o, game
}

func TestAMoveWhoseAnswerIsLostIsSentAgainAndPlayedOnce(t *testing.T) {
	t.Parallel()
	_, network, x, o, game := seated(t)
	network.DropReplies()
	x.send(&protocol.Move{Ref: "mine", Game: game, Seq: 2, X: 1, Y: 1})
	o.Move(game, 0, 0)
	network.Cut()

	next[*protocol.Welcome](x)
	if state := next[*protocol.State](x); !reflect.DeepEqual(state.Moves, []rules.Cell{{X: 1, Y: 1}, {}}) {
		t.Errorf("the moves are %v", state.Moves)
	}
	if ok := next[*protocol.OK](x); ok.Ref != "mine" {
		t.Errorf("the answer's ref is %q", ok.Ref)
	}
	x.quiet()
}

func TestOfThreeMovesMadeOfflineOneIsPlayed(t *testing.T) {
	t.Parallel()
	_, network, x, o, game := seated(t)
	network.Offline()
	for column := range 3 {
		x.send(&protocol.Move{Game: game, Seq: 2, X: column})
	}
	network.Online()

	next[*protocol.Welcome](x)
	next[*protocol.State](x)
	next[*protocol.Turn](x)
	for range 2 {
		if refusal := next[*protocol.Error](x); refusal.Code != protocol.Stale || refusal.Ref != "" {
			t.Errorf("a later move got %+v", *refusal)
		}
	}
	if moves := o.Await(game, 3).Moves; !reflect.DeepEqual(moves, []rules.Cell{{}}) {
		t.Errorf("the moves are %v", moves)
	}
}

func TestACreateWhoseAnswerIsLostMakesOneGame(t *testing.T) {
	t.Parallel()
	site, network, x, _, game := seated(t)
	x.send(&protocol.Leave{Ref: "left", Game: game})
	next[*protocol.OK](x)
	testbed.Eventually(t, "one room is awake", func() bool { return site.Metric("tictactoe_rooms") == 1 })
	network.DropReplies()
	x.send(&protocol.Create{Ref: "mine"})
	testbed.Eventually(t, "the game is made", func() bool { return site.Metric("tictactoe_rooms") == 2 })
	network.Cut()

	games := next[*protocol.Welcome](x).Games
	state, ok := next[*protocol.State](x), next[*protocol.OK](x) // and none for the game that was left
	if len(games) != 2 || state.Game != games[0] || ok.Game != games[0] {
		t.Errorf("of the games %v, got the state of %s and an answer with %s", games, state.Game, ok.Game)
	}
}

func TestASeekWhoseAnswerIsLostIsNotRepeated(t *testing.T) {
	t.Parallel()
	_, network, x, o, game := seated(t)
	o.Do("seek", "", "")
	network.DropReplies()
	x.send(&protocol.Seek{Ref: "mine"})
	testbed.Nth[*protocol.State](o, 1)
	network.Cut()

	if refusal := next[*protocol.Error](x); refusal.Code != protocol.Unavailable || refusal.Ref != "mine" {
		t.Errorf("the seek got %+v", *refusal)
	}
	if games := next[*protocol.Welcome](x).Games; len(games) != 2 || games[1] != game {
		t.Errorf("the games are %v", games)
	}
}

func TestARematchThatBeganWhileAwayIsFollowed(t *testing.T) {
	t.Parallel()
	site, network, x, o, game := seated(t)
	x.send(&protocol.Resign{Game: game})
	x.send(&protocol.Offer{Game: game, Seq: 2, What: protocol.ProposeRematch})
	next[*protocol.State](x)
	next[*protocol.State](x)
	x.quiet()
	network.Freeze() // a cut would end the offer as soon as the server noticed it
	o.Do("accept", game, `"what":"rematch"`)
	rematch := site.Stored(game).Rematch
	o.Move(rematch, 1, 1)
	network.Cut()

	next[*protocol.Welcome](x)
	next[*protocol.State](x)
	if state := next[*protocol.State](x); state.Game != rematch || len(state.Moves) != 1 {
		t.Errorf("got %+v", state)
	}
}

func TestDialOutlastsALongOutage(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		lost := make(chan error, 10)
		spectator := dial(t, site.URL, protocol.DialOptions{HTTPClient: site.HTTP, OnDisconnect: func(err error) { lost <- err }})
		spectator.send(&protocol.Watch{Game: game})
		next[*protocol.State](spectator)
		time.Sleep(10 * time.Minute)

		site.Stop()
		time.Sleep(10 * time.Minute)
		site.Start()
		began := time.Now()
		site.Connect(x.Identity).Do("move", game, x.At(game, 1, 1))
		next[*protocol.Welcome](spectator)
		if state := next[*protocol.State](spectator); time.Since(began) > 5*time.Second || len(lost) != 1 || state.Seq != 3 {
			t.Errorf("back after %v and %d losses, at seq %d", time.Since(began), len(lost), state.Seq)
		}
	})
}

// mutedConn goes silent, without closing, once muted is closed.
type mutedConn struct {
	net.Conn
	muted chan struct{}
}

func (c mutedConn) Read(data []byte) (int, error) {
	for {
		n, err := c.Conn.Read(data)
		select {
		case <-c.muted:
			if err == nil {
				continue
			}
		default:
		}
		return n, err
	}
}

func TestASocketThatGoesSilentIsReplaced(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		muted := make(chan struct{})
		firstOnly := muted
		transport := &http.Transport{DialContext: func(ctx context.Context, network, address string) (net.Conn, error) {
			conn, err := site.HTTP.Transport.(*http.Transport).DialContext(ctx, network, address)
			conn, firstOnly = mutedConn{conn, firstOnly}, nil
			return conn, err
		}}
		spectator := dial(t, site.URL, protocol.DialOptions{HTTPClient: &http.Client{Transport: transport}})
		spectator.send(&protocol.Watch{Game: game})
		next[*protocol.State](spectator)

		close(muted)
		began := time.Now()
		x.Move(game, 1, 1)
		next[*protocol.Welcome](spectator)
		if state := next[*protocol.State](spectator); time.Since(began) > 11*time.Second || state.Seq != 3 {
			t.Errorf("back after %v, at seq %d", time.Since(began), state.Seq)
		}
	})
}

func TestATokenThatTheServerDoesNotKnowEndsTheConnection(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	token := site.Person("North").Token
	c := dial(t, site.URL, protocol.DialOptions{Token: token})
	site.Stop()
	if err := os.Remove(site.Config.Database); err != nil {
		t.Fatal(err)
	}
	site.Start()

	_, receiveErr := c.Receive(t.Context())
	_, dialErr := protocol.Dial(t.Context(), site.URL, protocol.DialOptions{Token: token})
	for _, err := range []error{receiveErr, dialErr} {
		if refusal, _ := errors.AsType[*protocol.Error](err); refusal == nil || refusal.Code != protocol.Unauthorized {
			t.Errorf("got %v", err)
		}
	}
}

func TestCloseLetsTheLastCommandArrive(t *testing.T) {
	t.Parallel()
	_, _, x, o, game := seated(t)
	x.send(&protocol.Resign{Game: game})
	x.Close()
	if state := o.Await(game, 3); state.Reason != protocol.ReasonResign {
		t.Errorf("got %+v", state)
	}
	_, receiveErr := x.Receive(t.Context())
	if sendErr := x.Send(t.Context(), &protocol.Ping{}); !errors.Is(receiveErr, net.ErrClosed) || !errors.Is(sendErr, net.ErrClosed) {
		t.Errorf("after Close, Receive gave %v and Send %v", receiveErr, sendErr)
	}
}

func TestASocketThatEndsBeforeItsWelcomeIsNoConnection(t *testing.T) {
	t.Parallel()
	dying := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if ws, err := websocket.Accept(w, r, nil); err == nil {
			ws.CloseNow()
		}
	}))
	defer dying.Close()
	if conn, err := protocol.Dial(t.Context(), dying.URL, protocol.DialOptions{}); err == nil {
		conn.Close()
		t.Error("Dial succeeded, so its caller would take the next socket's welcome for the first")
	}
}
