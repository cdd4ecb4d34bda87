package hub

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Begin gets a stored game under way for which no client has asked: it wakes
// the room, and challenges the bots that have yet to sit down.
func (h *Hub) Begin(game room.Game) error {
	if refusal := h.ask(game.ID, room.Request{}); refusal != nil {
		return refusal
	}
	h.challengeBots(game)
	return nil
}

// CallOff ends a game without a result, unless it is over.
func (h *Hub) CallOff(game string) error {
	if refusal := h.ask(game, room.Request{CallOff: true}); refusal != nil {
		return refusal
	}
	return nil
}

// ask waits for a room's verdict on a request of the server's own.
func (h *Hub) ask(game string, request room.Request) *protocol.Error {
	for r := h.room(game, true); r != nil; r = h.room(game, true) {
		if refusal, taken := r.Ask(request); taken {
			return refusal
		}
	}
	return room.Unavailable()
}
