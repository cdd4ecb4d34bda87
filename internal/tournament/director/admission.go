package director

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxWatchedGames is as many boards as an audience can follow.
const maxWatchedGames = 12

// admit refuses a tournament that in its status is too much for the server.
func (d *Director) admit(ctx context.Context, report tournament.Report) error {
	limits := d.limitsFor(report.Maker)
	if err := limits.CheckSize(report.Settings); err != nil {
		return err
	}
	if report.Status == tournament.Waiting {
		waiting, err := d.Store.CountWaitingTournaments(ctx, report.Maker)
		return cmp.Or(err, limits.CheckWaiting(waiting))
	}
	running, err := d.Store.RunningTournaments(ctx)
	if err != nil {
		return err
	}
	return limits.CheckRunning(running, report.Maker)
}

// checkEntrants refuses a tournament that lacks a bot, or gives one a name that it could not have.
func (d *Director) checkEntrants(ctx context.Context, s tournament.Settings) error {
	connected, all := d.Hub.ConnectedBots(ctx)
	for _, entrant := range s.Entrants {
		name := s.Bot(entrant)
		if err := account.CheckBotName(entrant); err != nil && entrant != name {
			return protocol.BadRequest.Errorf("An entrant cannot be named %.40q. %v", entrant, err)
		}
		_, house := d.HouseBots[name]
		if house || slices.ContainsFunc(connected, func(bot protocol.Player) bool { return bot.Name == name }) {
			continue
		}
		if !all {
			return game.Unavailable()
		}
		return protocol.NotFound.Errorf("No bot named %.40q is connected, and the house has none of that name.", name)
	}
	return nil
}

func (d *Director) limitsFor(maker string) tournament.Limits {
	if maker == d.Organiser {
		return tournament.Limits{}
	}
	return d.Limits
}

// defaultConcurrency returns the most games at once in which no two searches share a core.
func (d *Director) defaultConcurrency(s tournament.Settings, maker string) int {
	if s.Open { // every match is played at once
		return 0
	}
	games := cmp.Or(d.limitsFor(maker).Concurrency, tournament.MaxConcurrency)
	for _, name := range s.Entrants {
		switch searches, house := d.HouseBots[s.Bot(name)]; {
		case searches: // in a paced game it searches for only a part of each move
			games = min(games, d.Cores*max(1, s.PaceMs/s.ThinkMs))
		case !house:
			games = min(games, len(s.Entrants)/2)
		}
	}
	if s.PaceMs >= s.ThinkMs {
		games = min(games, max(maxWatchedGames, len(s.Entrants)/2))
	}
	return games
}
