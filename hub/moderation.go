package hub

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// RenamedHere is like Renamed, for a name that every node learns of by itself.
func (h *Hub) RenamedHere(ctx context.Context, player protocol.Player) error {
	_, err := h.renamedHere(ctx, player)
	return err
}

// Disconnect closes a player's connections to this node.
func (h *Hub) Disconnect(player string) {
	for _, c := range h.roster.clientsOf(player) {
		c.Close()
	}
}

// CallOffAll ends a player's unfinished games, and the challenges to them,
// without a result.
func (h *Hub) CallOffAll(ctx context.Context, player string) error {
	seated, err := h.config.Store.FindGames(ctx, Filter{Player: player})
	if err != nil {
		return err
	}
	invited, err := h.config.Store.FindGames(ctx, Filter{Invited: player})
	for _, game := range slices.Concat(seated, invited) {
		if failure := h.CallOff(game); failure != nil {
			err = failure
		}
	}
	return err
}

// Reload has those of the games that are awake on this node read the store again.
func (h *Hub) Reload(games []string) {
	for _, game := range games {
		if r := h.room(game, false); r != nil {
			r.Post(room.Request{})
		}
	}
}
