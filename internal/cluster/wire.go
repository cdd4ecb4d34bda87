package cluster

import (
	"encoding/json"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// These are sent as JSON between nodes, which during an upgrade run different
// releases. Add fields; never change one.

// batch is one NATS message of a link. One without items is a heartbeat.
type batch struct {
	Link   string `json:"link"`
	From   string `json:"from"`
	Number uint64 `json:"n"` // from 1, with none left out
	Items  []item `json:"items,omitempty"`
	Last   bool   `json:"last,omitempty"` // the link has ended
}

// item is one message of a channel. It has one of its pointers, or else it ends
// the channel.
type item struct {
	Channel uint64 `json:"c"`

	Call *call `json:"call,omitempty"` // the only kind that goes to the owner

	Verdict *verdict `json:"verdict,omitempty"`
	Update  *update  `json:"update,omitempty"`
	Enter   *passage `json:"enter,omitempty"`
	Exit    *passage `json:"exit,omitempty"`
}

// call is a [room.Request].
type call struct {
	Number    uint64          `json:"n"`
	Game      string          `json:"game"`
	Follower  uint64          `json:"f,omitempty"` // 0 for the server itself
	Player    protocol.Player `json:"player,omitzero"`
	LagMs     int64           `json:"lagMs,omitempty"`
	Command   json.RawMessage `json:"command,omitempty"`
	Crowded   bool            `json:"crowded,omitempty"`
	CallOff   bool            `json:"callOff,omitempty"`
	LostSince time.Time       `json:"lostSince,omitzero"`
}

type verdict struct {
	Call    uint64          `json:"n"`
	Refusal *protocol.Error `json:"refusal,omitempty"`
}

// update is a [room.Update].
type update struct {
	To    []uint64        `json:"to,omitempty"` // none for every follower
	Kind  room.Kind       `json:"kind,omitempty"`
	Event json.RawMessage `json:"event"`
}

type passage struct {
	Follower uint64 `json:"f"`
	Next     string `json:"next,omitempty"`
}
