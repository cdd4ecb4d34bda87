package director

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const attendanceInterval = time.Second

// attendance is which entrants were there to play at one moment. It never changes.
type attendance struct {
	entrants  int
	awaySince map[int]time.Time // of those that are not connected
	withdrawn []int
	absent    []int // away, and not withdrawn

	roster []tournament.Entrant // of an open tournament, which has none of the above but withdrawn
}

// watchAttendance keeps the attendance up to date until ctx ends.
func (r *run) watchAttendance(ctx context.Context) {
	for wait.Sleep(ctx, attendanceInterval) {
		// A withdrawal may come through any node, so it is read from the store.
		if stored, err := r.Store.TournamentSummary(ctx, r.id); err == nil {
			r.takeAttendance(ctx, stored.Settings.Withdrawn)
		}
	}
}

// takeAttendance counts nobody as away during a pause, or while a node does not answer.
func (r *run) takeAttendance(ctx context.Context, withdrawn []int) {
	connected, all := r.Hub.ConnectedBots(ctx)
	known, before := all && !r.pause.Load().active(), r.attendance.Load()
	a := &attendance{entrants: len(r.seats), withdrawn: withdrawn, awaySince: map[int]time.Time{}}
	for i, seat := range r.seats {
		if !known || seat.House || slices.ContainsFunc(connected, func(bot protocol.Player) bool { return bot.ID == seat.Player.ID }) {
			continue
		}
		a.awaySince[i] = cmp.Or(before.awaySince[i], time.Now())
		if !slices.Contains(withdrawn, i) {
			a.absent = append(a.absent, i)
		}
	}
	r.attendance.Store(a)
}

// othersCanPlay reports whether two entrants are there, who should not be kept waiting.
func (a *attendance) othersCanPlay() bool {
	return a.entrants-len(a.withdrawn)-len(a.absent) >= 2
}

// shouldPutOff reports whether a slot should wait until the others of its stage are played.
func (a *attendance) shouldPutOff(s tournament.Slot) bool {
	return (slices.Contains(a.absent, s.X) || slices.Contains(a.absent, s.O)) && a.othersCanPlay()
}

// walkover returns the side that loses a slot unplayed and why, or Empty.
func (a *attendance) walkover(s tournament.Slot) (loser rules.Mark, detail string) {
	gone := func(entrant int) bool {
		since, away := a.awaySince[entrant]
		return away && time.Since(since) >= game.ForfeitAfter && a.othersCanPlay()
	}
	if loser := loserOf(s, func(entrant int) bool { return slices.Contains(a.withdrawn, entrant) }); loser != rules.Empty {
		return loser, game.DetailWithdrawn
	}
	if a.roster != nil {
		return loserOf(s, func(entrant int) bool { return a.roster[entrant].State == tournament.Paused }), game.DetailPaused
	}
	return loserOf(s, gone), game.DetailAway
}

// loserOf returns the side that is missing, or Empty. Of two, it is the lower seed, so
// that their match needs no tie-break.
func loserOf(s tournament.Slot, missing func(entrant int) bool) rules.Mark {
	switch {
	case missing(s.X) && (!missing(s.O) || s.X > s.O):
		return rules.X
	case missing(s.O):
		return rules.O
	default:
		return rules.Empty
	}
}
