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

// ladder is the house bots, weakest first.
var ladder = []struct {
	name     string
	strategy func(seed uint64) bots.Strategy
}{
	{"random", bots.Random},
}

func houseBots(ctx context.Context, players *store.Store) ([]hub.HouseBot, error) {
	var house []hub.HouseBot
	for _, rung := range ladder {
		player, err := players.HouseBot(ctx, rung.name)
		if err != nil {
			return nil, err
		}
		house = append(house, hub.HouseBot{Player: player, Play: func(ctx context.Context, client *hub.Client) error {
			return bots.Play(ctx, bots.InProcess(client), rung.strategy(rand.Uint64()))
		}})
	}
	return house, nil
}

func isHouseName(name string) bool {
	return strings.HasPrefix(name, "house-") ||
		slices.Contains([]string{"random", "easy", "medium", "hard", "nightmare"}, name)
}
