package gomocup

import (
	"context"
	"slices"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// gameIndex finds the id of the game in which a position has arisen.
type gameIndex struct {
	mu     sync.Mutex
	player string
	games  map[string]indexedGame // the unfinished, by id
}

type indexedGame struct {
	moves []rules.Cell
	mine  protocol.Sides[bool]
}

// Observe returns conn, from which the manager also learns the ids of its games for its logs.
func (m *Manager) Observe(conn protocol.Conn) protocol.Conn {
	return observedConn{conn, &m.games}
}

type observedConn struct {
	protocol.Conn
	index *gameIndex
}

func (c observedConn) Receive(ctx context.Context) (protocol.Event, error) {
	event, err := c.Conn.Receive(ctx)
	c.index.record(event)
	return event, err
}

func (x *gameIndex) record(event protocol.Event) {
	x.mu.Lock()
	defer x.mu.Unlock()
	isMe := func(p *protocol.Player) bool { return p != nil && p.ID == x.player }
	switch e := event.(type) {
	case *protocol.Welcome:
		if e.Player != nil {
			x.player = e.Player.ID
		}
	case *protocol.State:
		x.games[e.Game] = indexedGame{slices.Clone(e.Moves), protocol.Sides[bool]{X: isMe(e.Players.X), O: isMe(e.Players.O)}}
		if e.Status != protocol.Play {
			delete(x.games, e.Game)
		}
	case *protocol.Turn:
		if g, ok := x.games[e.Game]; ok {
			x.games[e.Game] = indexedGame{append(g.moves, rules.Cell{X: e.X, Y: e.Y}), g.mine}
		}
	}
}

// find returns the id, or several with commas if the games have had the same moves.
func (x *gameIndex) find(position bots.Position) string {
	x.mu.Lock()
	defer x.mu.Unlock()
	var ids []string
	for id, g := range x.games {
		if g.mine.Of(position.Game.Turn()) && slices.Equal(g.moves, position.Moves) {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return strings.Join(ids, ",")
}
