package cluster

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// These are sent as JSON between nodes, which during an upgrade run different releases.
// Add fields. Change one only in a release with a migration, since that stops all nodes.

// batch is one NATS message of a link. One without items is a heartbeat.
type batch struct {
	Link   string `json:"link"`
	From   string `json:"from"`
	Number uint64 `json:"n"` // from 1, with none left out
	Items  []item `json:"items,omitempty"`
	Last   bool   `json:"last,omitempty"` // the link has ended
}

// item is one message of a channel. Exactly one field after Channel is set.
type item struct {
	Channel uint64 `json:"c"`

	// To the owner.
	Call  *call `json:"call,omitempty"`
	Close bool  `json:"close,omitempty"`

	// From the owner. The last four are the methods of a [room.Follower], which has that number.
	Verdict  *verdict  `json:"verdict,omitempty"`
	Update   *update   `json:"update,omitempty"`
	Enter    uint64    `json:"enter,omitempty"`
	Exit     uint64    `json:"exit,omitempty"`
	Lost     uint64    `json:"lost,omitempty"`
	Redirect *redirect `json:"redirect,omitempty"`
}

// call is a [room.Request].
type call struct {
	Number uint64 `json:"n"`
	Game   string `json:"game"`
	Kind   string `json:"kind"`

	// Of a request that is from a follower.
	Follower uint64          `json:"f,omitempty"` // from 1
	Player   protocol.Player `json:"player,omitzero"`
	LagMs    int64           `json:"lagMs,omitempty"`

	Command     json.RawMessage `json:"command,omitempty"`
	AtGameLimit bool            `json:"atGameLimit,omitempty"`
	Since       time.Time       `json:"since,omitzero"`
}

type verdict struct {
	Call    uint64          `json:"n"`
	Refusal *protocol.Error `json:"refusal,omitempty"`
}

// update is a [delivery.Update].
type update struct {
	To    []uint64        `json:"to,omitempty"` // none for every follower
	Kind  delivery.Kind   `json:"kind,omitempty"`
	Event json.RawMessage `json:"event"`
}

type redirect struct {
	Follower uint64 `json:"f"`
	Rematch  string `json:"rematch"`
}

// callOf returns a request as it is sent, and any follower that it is from.
func callOf(request room.Request) (*call, room.Follower) {
	switch r := request.(type) {
	case room.Command:
		command, _ := protocol.EncodeCommand(r.Command) // it was decoded from JSON
		return &call{Kind: "command", Command: command, AtGameLimit: r.AtGameLimit}, r.From
	case room.Resume:
		return &call{Kind: "resume", Since: r.Since}, r.From
	case room.Disconnect:
		return &call{Kind: "disconnect"}, r.From
	case room.Wake:
		return &call{Kind: "wake"}, nil
	case room.Reload:
		return &call{Kind: "reload"}, nil
	case room.Cancel:
		return &call{Kind: "cancel"}, nil
	default:
		panic(fmt.Sprintf("there is no request %T", r))
	}
}

// request undoes callOf.
func (c *call) request(from room.Follower) (room.Request, error) {
	switch c.Kind {
	case "command":
		command, err := protocol.DecodeCommand(c.Command)
		return room.Command{From: from, Command: command, AtGameLimit: c.AtGameLimit}, err
	case "resume":
		return room.Resume{From: from, Since: c.Since}, nil
	case "disconnect":
		return room.Disconnect{From: from}, nil
	case "wake":
		return room.Wake{}, nil
	case "reload":
		return room.Reload{}, nil
	case "cancel":
		return room.Cancel{}, nil
	default:
		return nil, fmt.Errorf("this node knows no request %q", c.Kind)
	}
}
