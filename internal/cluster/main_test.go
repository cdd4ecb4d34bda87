package cluster_test

import (
	"fmt"
	"net/http"
	"reflect"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestMain(m *testing.M) {
	testbed.Main(m)
}

const longGame = `"width":10,"height":10,"lineLength":10`

var anonymous testbed.Identity

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// insist sends a command again for as long as it is unavailable, as clients do.
func insist(t *testing.T, c *testbed.Client, name, game, fields string) (started string) {
	t.Helper()
	testbed.Eventually(t, name+" succeeds", func() bool {
		switch answer := c.Begin(name, game, fields)().(type) {
		case *protocol.OK:
			started = answer.Game
			return true
		case *protocol.Error:
			if answer.Code != protocol.Unavailable {
				t.Fatalf("%s %s was refused: %v", name, fields, answer)
			}
		}
		return false
	})
	return started
}

// table is a game that the first of three nodes owns, with someone on each.
type table struct {
	t               *testing.T
	game            string
	x, o, spectator *testbed.Client
	moves           int
}

func newTable(t *testing.T, nodes []*clustertest.Node, fields string) *table {
	t.Helper()
	b := &table{t: t, spectator: nodes[2].Site.Connect(anonymous)}
	b.x, b.o = nodes[0].Site.Connect(nodes[1].Site.Person("North")), nodes[1].Site.Connect(nodes[2].Site.Person("South"))
	b.game = insist(t, b.x, "create", "", `"key":"k",`+longGame+fields)
	insist(t, b.o, "join", b.game, "")
	insist(t, b.spectator, "watch", b.game, "")
	return b
}

func (b *table) next() (mover *testbed.Client, fields string) {
	b.t.Helper()
	mover = []*testbed.Client{b.x, b.o}[b.moves%2]
	state := mover.AwaitState(b.game, "its turn", func(s *protocol.State) bool { return s.Status == protocol.Play && len(s.Moves) == b.moves })
	return mover, fmt.Sprintf(`"seq":%d,"x":%d,"y":%d`, state.Seq, b.moves%10, b.moves/10)
}

// play makes moves that end no game.
func (b *table) play(moves int) {
	b.t.Helper()
	for range moves {
		mover, fields := b.next()
		insist(b.t, mover, "move", b.game, fields)
		b.moves++
	}
}

// shownTo waits until clients have every move, which they must not need to ask for.
func (b *table) shownTo(clients ...*testbed.Client) (last *protocol.State) {
	b.t.Helper()
	for _, c := range clients {
		last = c.AwaitState(b.game, fmt.Sprint(b.moves, " moves"), func(s *protocol.State) bool { return len(s.Moves) == b.moves })
	}
	return last
}

// moveX has X go on from another node.
func (b *table) moveX(to *clustertest.Node) {
	b.t.Helper()
	b.x = to.Site.Connect(b.x.Identity)
	insist(b.t, b.x, "join", b.game, "")
}

func awaitReadiness(t *testing.T, n *clustertest.Node, ready bool) {
	t.Helper()
	testbed.Eventually(t, fmt.Sprint("readiness is ", ready), func() bool {
		return (n.Site.Request(http.MethodGet, "/readyz", "").Status == http.StatusOK) == ready
	})
}
