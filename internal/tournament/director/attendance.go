package director

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const attendanceInterval = time.Second

// attendance is which entrants are there to play. Its methods may be called concurrently.
type attendance struct {
	mu        sync.Mutex
	entrants  int
	awaySince map[int]time.Time // of those that are not connected
	withdrawn []int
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
	a := &r.attendance
	a.mu.Lock()
	defer a.mu.Unlock()
	before := a.awaySince
	a.entrants, a.withdrawn, a.awaySince = len(r.seats), withdrawn, map[int]time.Time{}
	if !all || r.pause.active() {
		return
	}
	for i, seat := range r.seats {
		if seat.House || slices.ContainsFunc(connected, func(bot protocol.Player) bool { return bot.ID == seat.Player.ID }) {
			continue
		}
		a.awaySince[i] = time.Now()
		if since, was := before[i]; was {
			a.awaySince[i] = since
		}
	}
}

// absent returns the entrants that are away, and not withdrawn.
func (a *attendance) absent() (entrants []int) {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.absentLocked()
}

func (a *attendance) absentLocked() (entrants []int) {
	for i := range a.entrants {
		if _, away := a.awaySince[i]; away && !slices.Contains(a.withdrawn, i) {
			entrants = append(entrants, i)
		}
	}
	return entrants
}

// othersCanPlay reports whether two entrants are there, who should not be kept waiting. Its caller holds mu.
func (a *attendance) othersCanPlay() bool {
	return a.entrants-len(a.withdrawn)-len(a.absentLocked()) >= 2
}

// shouldPutOff reports whether a slot should wait until the others of its stage are played.
func (a *attendance) shouldPutOff(s tournament.Slot) bool {
	a.mu.Lock()
	defer a.mu.Unlock()
	if len(a.awaySince) == 0 {
		return false
	}
	absent := a.absentLocked()
	return (slices.Contains(absent, s.X) || slices.Contains(absent, s.O)) && a.othersCanPlay()
}

// walkover returns the side that loses a slot unplayed and why, or Empty.
func (a *attendance) walkover(s tournament.Slot) (loser rules.Mark, detail string) {
	a.mu.Lock()
	defer a.mu.Unlock()
	gone := func(entrant int) bool {
		since, away := a.awaySince[entrant]
		return away && time.Since(since) >= game.ForfeitAfter && a.othersCanPlay()
	}
	if loser := loserOf(s, func(entrant int) bool { return slices.Contains(a.withdrawn, entrant) }); loser != rules.Empty {
		return loser, game.DetailWithdrawn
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
