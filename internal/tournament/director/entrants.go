package director

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// Join enters a player in an open tournament, or ends their pause. With the name of
// a bot, it does that for the bot, and only the maker may ask.
func (d *Director) Join(ctx context.Context, player, id, bot string) (tournament.Report, error) {
	if bot != "" {
		if _, err := d.reportForMaker(ctx, player, id); err != nil {
			return tournament.Report{}, err
		}
		if err := d.checkEntrants(ctx, tournament.Settings{Entrants: []string{bot}}); err != nil {
			return tournament.Report{}, err
		}
		found, err := d.Store.Bot(ctx, bot)
		if err != nil {
			return tournament.Report{}, err
		}
		player = found.ID
	}
	return d.changeEntry(ctx, id, player, func(e tournament.Entry) (tournament.EntrantState, error) { return e.Join(d.Limits) })
}

// Withdraw takes a player out of an open tournament, or pauses them once it has begun.
// With an entrant's name or id, it is the maker's request that the entrant play no more games.
func (d *Director) Withdraw(ctx context.Context, player, id, entrant string) (tournament.Report, error) {
	if entrant == "" {
		return d.changeEntry(ctx, id, player, tournament.Entry.Leave)
	}
	report, err := d.reportForMaker(ctx, player, id)
	index := slices.IndexFunc(report.Settings.Roster, func(e tournament.Entrant) bool { return e.Player.ID == entrant })
	if index < 0 {
		index = slices.Index(report.Settings.Entrants, entrant)
	}
	switch {
	case err != nil:
		return report, err
	case index < 0:
		return report, protocol.NotFound.Errorf("%.40q is not an entrant of this tournament.", entrant)
	case report.Status == tournament.Finished:
		return report, protocol.NotAllowed.Errorf("This tournament has finished, so nobody can be withdrawn.")
	case report.Settings.Open:
		return d.changeEntry(ctx, id, report.Settings.Roster[index].Player.ID, tournament.Entry.Remove)
	}
	if err := d.Store.WithdrawEntrant(ctx, id, index); err != nil {
		return report, err
	}
	return d.Report(ctx, id)
}

func (d *Director) changeEntry(ctx context.Context, id, player string, decide func(tournament.Entry) (tournament.EntrantState, error)) (tournament.Report, error) {
	if err := d.Store.ChangeEntry(ctx, id, player, decide); err != nil {
		return tournament.Report{}, tournament.ToRefusal(err)
	}
	return d.Report(ctx, id)
}

func (d *Director) rosterOfBots(ctx context.Context, names []string) (roster []tournament.Entrant, err error) {
	for _, name := range names {
		bot, err := d.Store.Bot(ctx, name)
		if err != nil {
			return nil, err
		}
		roster = append(roster, tournament.Entrant{Player: bot, State: tournament.Active})
	}
	return roster, nil
}
