package app_test

import (
	"strings"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestBadMessagesAreRefusedAndChangeNothing(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	x.Move(game, 1, 1)
	spectator, stranger := site.Connect(anonymous), site.Connect(site.Person("Stranger"))
	before := site.Stored(game)

	for i, message := range []string{``, `{`, `[]`, `null`, `{}`, `{"type":7}`, `{"type":"ping"} {}`} {
		o.Write(message)
		want(t, "the code for "+message, testbed.Nth[*protocol.Error](o, i).Code, protocol.BadRequest)
	}
	if err := x.Socket.Write(t.Context(), websocket.MessageBinary, []byte(`{"type":"ping"}`)); err != nil {
		t.Fatal(err)
	}
	want(t, "the code for a binary frame", testbed.Nth[*protocol.Error](x, 0).Code, protocol.BadRequest)

	for _, test := range []struct {
		from               *testbed.Client
		name, game, fields string
		code               protocol.Code
	}{
		{o, "dance", game, "", protocol.BadRequest},
		{o, "move", game, `"seq":3,"x":"0","y":0`, protocol.BadRequest},
		{o, "move", game, `"x":0,"y":0`, protocol.BadRequest},
		{o, "move", game, `"seq":4,"x":0,"y":0`, protocol.BadRequest},
		{spectator, "move", game, `"seq":3,"x":0,"y":0`, protocol.Unauthorized},
		{spectator, "create", "", "", protocol.Unauthorized},
		{spectator, "join", game, "", protocol.Unauthorized},
		{spectator, "seek", "", "", protocol.Unauthorized},
		{spectator, "watch", "no-such-game", "", protocol.NotFound},
		{o, "move", "no-such-game", `"seq":3,"x":0,"y":0`, protocol.NotFound},
		{o, "create", "", `"O":"bot:nobody"`, protocol.NotFound},
		{o, "create", "", `"opening":[[0,0],[0,0]]`, protocol.BadRequest},
		{stranger, "join", game, "", protocol.GameFull},
		{stranger, "move", game, `"seq":3,"x":0,"y":0`, protocol.NotSeated},
		{stranger, "resign", game, "", protocol.NotSeated},
		{o, "move", game, `"seq":2,"x":0,"y":0`, protocol.Stale},
		{x, "move", game, `"seq":3,"x":0,"y":0`, protocol.NotYourTurn},
		{o, "move", game, `"seq":3,"x":3,"y":0`, protocol.OutsideBoard},
		{o, "move", game, `"seq":3,"x":1,"y":1`, protocol.CellTaken},
		{o, "offer", game, `"seq":3,"what":"rematch"`, protocol.NotAllowed},
	} {
		if refusal := test.from.Refused(test.code, test.name, test.game, test.fields); !strings.HasSuffix(refusal.Message, ".") {
			t.Errorf("%q is not a sentence", refusal.Message)
		}
	}

	want(t, "the game", site.Stored(game), before)
	want(t, "counted errors", site.Metric(`tictactoe_errors_total{code="unauthorized"}`), 4)
	o.Move(game, 0, 0)
	x.Move(game, 2, 2)
}

func TestAMessageOverFourKiBClosesWith1009(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	padded := func(size int) string { return `{"type":"ping"}` + strings.Repeat(" ", size-len(`{"type":"ping"}`)) }
	for _, size := range []int{4097, 200_000} {
		c := site.Connect(anonymous)
		c.Write(padded(4096))
		testbed.Nth[*protocol.Pong](c, 0)
		c.Write(padded(size))
		want(t, "the close code", websocket.CloseStatus(c.AwaitEnd()), websocket.StatusMessageTooBig)
	}
}

func TestTextThatIsNotUTF8ClosesWith1007(t *testing.T) {
	t.Parallel()
	c := testbed.Serve(t).Connect(anonymous)
	c.Write("{\"type\":\"ping\xff\"}")
	want(t, "the close code", websocket.CloseStatus(c.AwaitEnd()), websocket.StatusInvalidFramePayloadData)
}
