package hub

import (
	"context"
	"encoding/json"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Peers carries a hub's messages to [Hub.Hear] on the other nodes of its
// cluster. Any of them may be lost.
type Peers interface {
	// Tell sends to all, and does not wait.
	Tell(message []byte)

	// Ask waits a short while for one node's answer, and AskAll for those of all.
	Ask(ctx context.Context, node string, message []byte) (answer []byte, err error)
	AskAll(ctx context.Context, message []byte) (answers [][]byte, all bool)
}

// notice is a message between hubs. It has one of its groups of fields.
type notice struct {
	Bot        string                `json:",omitempty"`
	Challenges []*protocol.Challenge `json:",omitempty"`

	Wishes   []wish           `json:",omitempty"`
	Offer    *seekOffer       `json:",omitempty"` // answered with Game
	Renamed  *protocol.Player `json:",omitempty"`
	ListBots bool             `json:",omitempty"` // answered with Bots
}

type answer struct {
	Game string            `json:",omitempty"`
	Bots []protocol.Player `json:",omitempty"`
}

// Hear acts on a message from another node's hub. It returns the answer, or nil
// if it cannot give one.
func (h *Hub) Hear(ctx context.Context, from string, message []byte) []byte {
	var n notice
	var a answer
	err := json.Unmarshal(message, &n)
	switch {
	case n.Challenges != nil:
		h.challengeHere(n.Bot, n.Challenges)
	case n.Wishes != nil:
		tell(h, h.rivals, rivals{from, n.Wishes})
	case n.Offer != nil:
		a.Game, err = h.consider(ctx, *n.Offer)
	case n.Renamed != nil:
		_, err = h.renamedHere(ctx, *n.Renamed)
	case n.ListBots:
		a.Bots = h.roster.bots()
	}
	if err != nil {
		return nil
	}
	return encode(a)
}

// Pass gives a game's room a request that another node has relayed.
func (h *Hub) Pass(game string, request room.Request) {
	for r := h.room(game, true); r != nil; r = h.room(game, true) {
		if r.Post(request) {
			return
		}
	}
	request.Answer(room.Unavailable())
}

// Recover has the hub take up what a node has left behind, or what this one has
// missed. It does not wait.
func (h *Hub) Recover() {
	signal(h.resweep)
}

func (h *Hub) tellPeers(n notice) {
	if h.config.Peers != nil {
		h.config.Peers.Tell(encode(n))
	}
}

func (h *Hub) askPeers(ctx context.Context, n notice) (answers []answer, all bool) {
	if h.config.Peers == nil {
		return nil, true
	}
	replies, all := h.config.Peers.AskAll(ctx, encode(n))
	for _, data := range replies {
		var a answer
		if json.Unmarshal(data, &a) == nil {
			answers = append(answers, a)
		}
	}
	return answers, all
}

// encode cannot fail for these types.
func encode[T notice | answer](message T) []byte {
	data, _ := json.Marshal(message)
	return data
}
