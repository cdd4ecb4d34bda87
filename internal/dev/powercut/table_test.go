package powercut

import (
	"context"
	"math/rand/v2"
	"slices"
	"sync"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var variants = []rules.Variant{
	{Width: 10, Height: 10, LineLength: 6},
	{Width: 15, Height: 15, LineLength: 5, Rule: rules.Freestyle},
	{Width: 12, Height: 12, LineLength: 5, Rule: rules.Exact},
}

// table is two people who play one game after another.
type table struct {
	number  int
	people  [2]testbed.Identity
	sockets map[string]*websocket.Conn // by player

	mu   sync.Mutex
	game picture // the latest; zero before the first
}

func (at *table) rated() bool { return at.number%2 == 0 }

// connect has both people follow their game, and records what they are shown until the sockets end.
func (at *table) connect(t *testing.T, site *testbed.Site, r *recorder) {
	at.sockets, at.game = map[string]*websocket.Conn{}, picture{}
	for _, person := range at.people {
		ws, status := site.Socket(person.Header())
		if ws == nil {
			t.Fatalf("a socket was refused with %d", status)
		}
		at.sockets[person.Player.ID] = ws
		go at.listen(ws, r)
	}
}

func (at *table) listen(ws *websocket.Conn, r *recorder) {
	known := map[string]picture{}
	show := func(p picture) {
		known[p.Game] = p
		r.told(p)
		at.mu.Lock()
		defer at.mu.Unlock()
		if p.Game == at.game.Game || !p.Status.Over() {
			at.game = p
		}
	}
	for {
		_, data, err := ws.Read(context.Background())
		if err != nil {
			return
		}
		switch e := must(protocol.DecodeEvent(data)).(type) {
		case *protocol.Welcome:
			for _, game := range e.Games {
				go send(ws, &protocol.Watch{Game: game}) // a pipe has no buffer
			}
		case *protocol.State:
			show(pictureOf(e))
		case *protocol.Turn:
			show(known[e.Game].after(e))
		}
	}
}

// act sends the table's next command, and reports whether that ends a rated game.
func (at *table) act(random *rand.Rand) (rates bool) {
	at.mu.Lock()
	p := at.game
	at.mu.Unlock()
	side := func(mark rules.Mark) *websocket.Conn { return at.sockets[p.Players.Of(mark)] }
	switch {
	case p.Game == "":
		at.begin()
	case p.Status == protocol.Waiting:
		send(at.sockets[at.people[1].Player.ID], &protocol.Join{Game: p.Game})
	case len(p.Offers) > 0:
		send(side(p.Offers[0].By.Other()), &protocol.Accept{Game: p.Game, What: p.Offers[0].What})
	case p.Status.Over():
		send(side(rules.X), &protocol.Offer{Game: p.Game, Seq: p.Seq, What: protocol.ProposeRematch})
	case len(p.Moves) == 1 && random.IntN(2) == 0:
		send(side(rules.O), &protocol.Swap{Game: p.Game})
	case len(p.Moves) > 1 && at.rated() && random.IntN(60) == 0:
		send(side(p.Turn), &protocol.Resign{Game: p.Game})
		return true
	case len(p.Moves) > 1 && !at.rated() && random.IntN(40) == 0:
		send(side(p.Turn), &protocol.Offer{Game: p.Game, Seq: p.Seq, What: protocol.ProposeTakeback})
	default:
		cell := freeCell(p, random)
		send(side(p.Turn), &protocol.Move{Game: p.Game, Seq: p.Seq, X: cell.X, Y: cell.Y})
	}
	return false
}

// begin gives each table a clock of its own, so that its seekers meet only each other.
func (at *table) begin() {
	variant, clock := variants[at.number%len(variants)], &protocol.Clock{InitialMs: 600_000 + 1000*at.number}
	if !at.rated() {
		send(at.sockets[at.people[0].Player.ID], &protocol.Create{Variant: variant, O: protocol.Open, Swap: true})
		return
	}
	for _, person := range at.people {
		send(at.sockets[person.Player.ID], &protocol.Seek{Variant: variant, Clock: clock, Swap: true})
	}
}

func freeCell(p picture, random *rand.Rand) rules.Cell {
	for {
		cell := rules.Cell{X: random.IntN(p.Variant.Width), Y: random.IntN(p.Variant.Height)}
		if !slices.Contains(p.Moves, cell) {
			return cell
		}
	}
}

func send(ws *websocket.Conn, command protocol.Command) {
	must(0, ws.Write(context.Background(), websocket.MessageText, must(protocol.EncodeCommand(command))))
}
