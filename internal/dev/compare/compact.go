//go:build linux

package main

import (
	"context"
	"crypto/rand"
	"fmt"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/rules"
)

// Colyseus's codes, which are the first byte of a message.
const (
	joinRoom      = 10
	roomDataBytes = 17
)

// compact is a client of Colyseus or of the relay, which stays in one room for
// all its games. Both ways, a message is roomDataBytes and a load.Kind. A move
// adds a byte each for its number, x, y, mark, turn and winner. Colyseus works
// out the last three itself, and the relay only repeats them.
type compact struct {
	*load.Socket
	room string
	side rules.Mark
}

func relayDialect(server string) load.Dialect {
	return func(ctx context.Context, side rules.Mark, host load.Client) (load.Client, error) {
		room := rand.Text()
		if host != nil {
			room = host.(*compact).room
		}
		socket, err := load.Dial(ctx, server+"/"+room, "")
		return &compact{socket, room, side}, err
	}
}

// colyseusDialect reserves a seat over HTTP, and then takes it.
func colyseusDialect(server string) load.Dialect {
	return func(ctx context.Context, side rules.Mark, host load.Client) (load.Client, error) {
		route := "/matchmake/create/table"
		if host != nil {
			route = "/matchmake/joinById/" + host.(*compact).room
		}
		var seat struct{ ProcessID, RoomID, SessionID string }
		if err := load.Post(ctx, server+route, "{}", &seat); err != nil {
			return nil, err
		}
		socket, err := load.Dial(ctx, fmt.Sprintf("%s/%s/%s?sessionId=%s", server, seat.ProcessID, seat.RoomID, seat.SessionID), "")
		if err != nil {
			return nil, err
		}
		return &compact{socket, seat.RoomID, side}, handshake(ctx, socket, []byte{joinRoom}, websocket.MessageBinary, []byte{joinRoom})
	}
}

func (c *compact) Create(rules.Variant) error {
	return c.send(load.Opened)
}

func (c *compact) Enter(string) error {
	if c.side != rules.O {
		return nil
	}
	return c.send(load.Shown)
}

func (c *compact) Move(m load.Event) error {
	return c.send(load.Moved, byte(m.Played), byte(m.Cell.X), byte(m.Cell.Y), byte(m.Mark), byte(m.Turn), byte(m.Winner))
}

func (c *compact) Leave(string) error {
	return nil
}

func (c *compact) send(kind load.Kind, fields ...byte) error {
	return c.Write(websocket.MessageBinary, append([]byte{roomDataBytes, byte(kind)}, fields...))
}

func (c *compact) Next() (load.Event, error) {
	for {
		message, err := c.Read()
		if err != nil {
			return load.Event{}, err
		}
		if len(message) < 2 || message[0] != roomDataBytes {
			return load.Event{}, unexpected(message)
		}
		switch kind, m := load.Kind(message[1]), message[2:]; {
		case kind == load.Opened && c.side != rules.X: // the relay tells everyone
		case kind == load.Opened || kind == load.Shown:
			return load.Event{Kind: kind, Game: c.room}, nil
		case kind == load.Moved && len(m) == 6:
			return load.Event{
				Kind: kind, Game: c.room, Played: int(m[0]), Cell: rules.Cell{X: int(m[1]), Y: int(m[2])},
				Mark: rules.Mark(m[3]), Turn: rules.Mark(m[4]), Winner: rules.Mark(m[5]),
			}, nil
		default:
			return load.Event{}, unexpected(message)
		}
	}
}
