package pages

import (
	"context"

	"github.com/tictactoe/tictactoe/hub"
)

// maxGuests is how many guest bots a page offers.
const maxGuests = 256

// botNames lists the bots that a page offers.
type botNames struct {
	hub       *hub.Hub
	houseBots []hub.HouseBot
}

func (b botNames) house() (names []string) {
	for _, bot := range b.houseBots {
		names = append(names, bot.Player.Name)
	}
	return names
}

// guests returns the connected bots. It may wait for other nodes.
func (b botNames) guests(ctx context.Context) (names []string) {
	connected, _ := b.hub.ConnectedBots(ctx)
	for _, bot := range connected[:min(len(connected), maxGuests)] {
		names = append(names, bot.Name)
	}
	return names
}
