// Package housebots runs the built-in bots as clients of the hub.
package housebots

import (
	"context"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/internal/store"
)

// instantBots do not search, and so need no core of their own.
var instantBots = []string{"random", "easy", "casual", "medium"}

// Searches returns each house bot's name, and whether it needs a core.
func Searches(house []hub.HouseBot) map[string]bool {
	searches := map[string]bool{}
	for _, bot := range house {
		searches[bot.Player.Name] = !slices.Contains(instantBots, strings.TrimPrefix(bot.Player.Name, account.HousePrefix))
	}
	return searches
}

// Load returns the house bots, weakest first, and stores a player for any that has none.
func Load(ctx context.Context, players *store.Store, pool *searchpool.Pool) ([]hub.HouseBot, error) {
	var house []hub.HouseBot
	for _, name := range bots.HouseNames() {
		player, err := players.HouseBot(ctx, name)
		if err != nil {
			return nil, err
		}
		play := func(ctx context.Context, client *hub.Session, slot game.Slot) error {
			if slot.Tournament != "" {
				return bots.Play(ctx, bots.InProcess(client), entrant{name, slot, pool})
			}
			strategy, err := bots.House(name, bots.Options{Seed: rand.Uint64(), Cores: pool.Size(), Lender: pool})
			if err != nil {
				return err
			}
			if !slices.Contains(instantBots, name) {
				strategy = pool.Limit(strategy)
			}
			return bots.Play(ctx, bots.InProcess(client), strategy)
		}
		house = append(house, hub.HouseBot{Player: player, Play: play})
	}
	return house, nil
}
