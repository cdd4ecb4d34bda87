package tournament

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

// hostAwayChecks, a second apart, end well before the 30 s after which a bot forfeits.
const hostAwayChecks = 15

// stopIfHostLeaves stops the tournament once all its hosted entrants have been away for a while.
func (r *run) stopIfHostLeaves(ctx context.Context) {
	hosted := func(bot protocol.Player) bool {
		return slices.ContainsFunc(r.report.Settings.Hosted, func(i int) bool { return r.seats[i].Player.ID == bot.ID })
	}
	for away := 0; len(r.report.Settings.Hosted) > 0 && ctx.Err() == nil; wait.Sleep(ctx, time.Second) {
		connected, _ := r.Hub.ConnectedBots(ctx)
		away++
		if slices.ContainsFunc(connected, hosted) {
			away = 0
		}
		if away == hostAwayChecks {
			r.stop()
		}
	}
}
