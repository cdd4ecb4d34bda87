//go:build linux

package main

import (
	"bytes"
	"context"
	"crypto/rand"
	"encoding/json"
	"fmt"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/cli/load"
	"github.com/tictactoe/tictactoe/rules"
)

// How messages begin in Engine.IO 4, and in Socket.IO for our game's namespace.
const (
	engineOpen         = "0"
	enginePing         = "2"
	enginePong         = "3"
	socketConnect      = "40/table,"
	socketEvent        = "42/table,"
	boardgameSync      = socketEvent + `["sync",`
	boardgameUpdate    = socketEvent + `["update",`
	boardgameMatchData = socketEvent + `["matchData",`
)

var (
	playerIDs   = map[rules.Mark]string{rules.X: `"0"`, rules.O: `"1"`, rules.Empty: "null"}
	playerMarks = map[string]rules.Mark{"0": rules.X, "1": rules.O}
)

// boardgame is a client of boardgame.io. To sync with a match makes it if need
// be, and leaves the one before.
type boardgame struct {
	*load.Socket
	side   rules.Mark
	opened string // a game that Next has yet to show
}

func boardgameDialect(server string) load.Dialect {
	return func(ctx context.Context, side rules.Mark, _ load.Client) (load.Client, error) {
		socket, err := load.Dial(ctx, server+"/socket.io/?EIO=4&transport=websocket", "")
		if err != nil {
			return nil, err
		}
		if err := handshake(ctx, socket, []byte(engineOpen), websocket.MessageText, []byte(socketConnect)); err != nil {
			return nil, err
		}
		return &boardgame{Socket: socket, side: side}, handshake(ctx, socket, []byte(socketConnect), websocket.MessageText, nil)
	}
}

func (b *boardgame) Create(rules.Variant) error {
	return b.Enter(rand.Text())
}

func (b *boardgame) Enter(game string) error {
	return b.Write(websocket.MessageText, fmt.Appendf(nil, boardgameSync+`%q,%s,null,2]`, game, playerIDs[b.side]))
}

func (b *boardgame) Move(m load.Event) error {
	const action = `{"type":"MAKE_MOVE","payload":{"type":"mark","args":[%d,%d],"playerID":%s}}`
	id := playerIDs[b.side]
	return b.Write(websocket.MessageText, fmt.Appendf(nil, boardgameUpdate+action+`,%d,%q,%s]`, m.Cell.X, m.Cell.Y, id, m.Played-1, m.Game, id))
}

func (b *boardgame) Leave(string) error {
	return nil
}

func (b *boardgame) Next() (load.Event, error) {
	if game := b.opened; game != "" {
		b.opened = ""
		return load.Event{Kind: load.Shown, Game: game}, nil
	}
	for {
		message, err := b.Read()
		switch {
		case err != nil:
			return load.Event{}, err
		case bytes.HasPrefix(message, []byte(boardgameUpdate)):
			return readUpdate(message)
		case bytes.HasPrefix(message, []byte(boardgameSync)):
			return b.readSync(message)
		case string(message) == enginePing:
			_ = b.Write(websocket.MessageText, []byte(enginePong)) // the next read sees any failure
		case !bytes.HasPrefix(message, []byte(boardgameMatchData)):
			return load.Event{}, unexpected(message)
		}
	}
}

type matchState struct {
	Played int `json:"_stateID"`
	Ctx    struct {
		CurrentPlayer string
		Gameover      *struct{ Winner uint8 }
	}
}

func (b *boardgame) readSync(message []byte) (load.Event, error) {
	var game string
	var match struct{ State matchState }
	if err := readArguments(message, &game, &match); err != nil || match.State.Played != 0 {
		return load.Event{}, unexpected(message)
	}
	if b.side == rules.X {
		b.opened = game
		return load.Event{Kind: load.Opened, Game: game}, nil
	}
	return load.Event{Kind: load.Shown, Game: game}, nil
}

func readUpdate(message []byte) (load.Event, error) {
	var game string
	var state matchState
	var log [1]struct { // the move; the end of the turn follows
		Action struct {
			Payload struct {
				Args     []int
				PlayerID string
			}
		}
	}
	if err := readArguments(message, &game, &state, &log); err != nil || len(log[0].Action.Payload.Args) != 2 {
		return load.Event{}, unexpected(message)
	}
	move := log[0].Action.Payload
	event := load.Event{
		Kind: load.Moved, Game: game, Played: state.Played, Cell: rules.Cell{X: move.Args[0], Y: move.Args[1]},
		Mark: playerMarks[move.PlayerID], Turn: playerMarks[state.Ctx.CurrentPlayer],
	}
	if result := state.Ctx.Gameover; result != nil {
		event.Turn, event.Winner = rules.Empty, rules.Mark(result.Winner)
	}
	return event, nil
}

// readArguments decodes what follows an event's name.
func readArguments(message []byte, into ...any) error {
	list := append([]any{new(string)}, into...)
	return json.Unmarshal(message[len(socketEvent):], &list)
}
