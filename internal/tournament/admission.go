package tournament

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// wallSize is as many boards as an audience can follow.
const wallSize = 12

// admit refuses a tournament that is too much for the server, or lacks a bot.
func (d *Director) admit(ctx context.Context, report Report) error {
	limits := d.limitsFor(report.Maker)
	if err := limits.checkSize(report.Settings); err != nil {
		return err
	}
	connected, all := d.Hub.ConnectedBots(ctx)
	for _, name := range report.Settings.Entrants {
		_, house := d.HouseBots[name]
		if !house && !slices.ContainsFunc(connected, func(bot protocol.Player) bool { return bot.Name == name }) {
			if !all {
				return game.Unavailable()
			}
			return protocol.NotFound.Errorf("No bot named %.40q is connected, and the house has none of that name.", name)
		}
	}
	running, err := d.Store.RunningTournaments(ctx)
	if err != nil {
		return err
	}
	return limits.checkRoom(running, report.Maker)
}

func (d *Director) limitsFor(maker string) Limits {
	if maker == d.Organiser {
		return Limits{}
	}
	return d.Limits
}

// concurrencyFor plays as many games at once as it can without making bots
// share their time to think.
func (d *Director) concurrencyFor(s Settings, maker string) int {
	games := cmp.Or(d.limitsFor(maker).Concurrency, maxConcurrency)
	for _, name := range s.Entrants {
		switch searches, house := d.HouseBots[name]; {
		case searches: // and has its core for only a part of each paced move
			games = min(games, d.Cores*max(1, s.PaceMs/s.ThinkMs))
		case !house:
			games = min(games, len(s.Entrants)/2)
		}
	}
	if s.PaceMs >= s.ThinkMs {
		games = min(games, max(wallSize, len(s.Entrants)/2))
	}
	return games
}
