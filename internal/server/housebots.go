package server

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/store"
)

// instantBots do not search, and so need no core of their own.
var instantBots = []string{"random", "easy", "medium"}

func houseBots(ctx context.Context, players *store.Store, cores *thinkers) ([]hub.HouseBot, error) {
	var house []hub.HouseBot
	for _, name := range bots.HouseNames() {
		player, err := players.HouseBot(ctx, name)
		if err != nil {
			return nil, err
		}
		house = append(house, hub.HouseBot{Player: player, Play: func(ctx context.Context, client *hub.Client) error {
			strategy, err := bots.House(name, bots.Options{Seed: rand.Uint64()})
			if err != nil {
				return err
			}
			if !slices.Contains(instantBots, name) {
				strategy = rationed{strategy, cores}
			}
			return bots.Play(ctx, bots.InProcess(client), strategy)
		}})
	}
	return house, nil
}

func isHouseName(name string) bool {
	return strings.HasPrefix(name, "house-") || slices.Contains(bots.HouseNames(), name)
}
