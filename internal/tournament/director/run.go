package director

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxPutOff bounds the memory for the slots of absent entrants. Later ones are played in their turn.
const maxPutOff = 100_000

// run is one tournament, from its start or resumption to its end or stop.
type run struct {
	*Director
	id       string
	stopping context.Context
	stop     context.CancelFunc
	ended    chan struct{}
	fail     context.CancelCauseFunc // ends the run, with a [failure]

	// Fixed once loaded.
	report tournament.Report
	seats  []game.Seat // none in an open tournament

	attendance atomic.Pointer[attendance]
	pause      atomic.Pointer[pause] // the one under way, or else the next

	// Owned by direct.
	table       *tournament.Table
	openings    *tournament.Openings
	stored      storedGames
	playing     map[tournament.Slot]bool
	played      chan playedSlot
	saveTicker  *time.Ticker
	saved       tournament.Results
	savedAbsent []int
	unsaved     bool // a report would show something new, besides who is absent
}

// playedSlot is a slot and its game, which has no result if it was cancelled.
type playedSlot struct {
	slot tournament.Slot
	game game.Game
}

func newRun(d *Director, id string) *run {
	r := &run{Director: d, id: id, ended: make(chan struct{}), played: make(chan playedSlot), playing: map[tournament.Slot]bool{}}
	r.stopping, r.stop = context.WithCancel(context.Background())
	r.attendance.Store(&attendance{})
	r.pause.Store(newPause())
	return r
}

// direct returns once the tournament is stored as finished or stopped, or ctx ends.
func (r *run) direct(ctx context.Context) {
	loaded := r.retry(ctx, func() error { return r.load(ctx) })
	if !loaded || r.report.Status != tournament.Running {
		return
	}
	r.saveTicker = time.NewTicker(saveInterval(r.report.Settings))
	defer r.saveTicker.Stop()
	if most := r.limitsFor(r.report.Maker).RunningTime; most > 0 && r.report.Settings.DurationMs == 0 {
		defer time.AfterFunc(most, r.stop).Stop()
	}
	var games sync.WaitGroup
	defer games.Wait()
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	defer r.recoverPanic() // before the wait, since failing is what ends the games

	var complete bool
	switch settings := r.report.Settings; {
	case settings.Format == tournament.Arena:
		complete = r.playArena(ctx, &games)
	case settings.Open:
		complete = r.playSchedule(ctx, r.playMatches, &games)
	default:
		games.Go(func() { r.watchHost(watching) })
		r.takeAttendance(ctx, settings.Withdrawn)
		games.Go(func() { r.watchAttendance(watching) })
		complete = r.playSchedule(ctx, r.playStage, &games)
	}
	status := tournament.Stopped
	if complete {
		status = tournament.Finished
	}
	saved := ctx.Err() == nil && r.retry(ctx, func() error { return r.saveResults(ctx, status) })
	if saved {
		r.Log.Info("a tournament has ended", "tournament", r.id, "status", status, "games", r.table.Counted())
	}
}

func (r *run) load(ctx context.Context) (err error) {
	before := r.report.Settings.Entrants
	r.report, err = r.Store.Tournament(ctx, r.id)
	if err != nil {
		return err
	}
	if !r.report.Settings.Open {
		if err := r.loadSeats(ctx, before); err != nil {
			return err
		}
	}
	r.table, r.saved = tournament.NewTable(r.report.Settings), r.report.Results
	r.table.Recall(r.saved.Matches)
	book, err := r.Store.TournamentBook(ctx, r.id)
	if err != nil {
		return err
	}
	r.openings = tournament.NewOpenings(r.report.Settings, book, r.WithCore)
	r.stored = storedGames{store: r.Store, tournament: r.id}
	return nil
}

// loadSeats finds the bots by their names. before is the names at the last attempt.
func (r *run) loadSeats(ctx context.Context, before []string) error {
	r.seats = nil
	for _, entrant := range r.report.Settings.Entrants {
		name := r.report.Settings.Bot(entrant)
		bot, err := r.Store.Bot(ctx, name)
		if errors.Is(err, account.ErrNotFound) && slices.Contains(before, entrant) { // the first time, it may just have been renamed
			return fmt.Errorf("%w: there is no bot named %q", tournament.ErrDamaged, name)
		}
		if err != nil {
			return err
		}
		seat := r.seatOf(bot)
		if entrant != name {
			seat.Label = entrant
		}
		r.seats = append(r.seats, seat)
	}
	return nil
}

// seatOf returns a seat that is taken, unless it is held for a bot that must be challenged.
func (d *Director) seatOf(player protocol.Player) game.Seat {
	_, house := d.HouseBots[player.Name]
	house = house && player.Bot
	return game.Seat{Player: player, House: house, Taken: house || !player.Bot}
}

// playSchedule reports whether every stage was completed.
func (r *run) playSchedule(ctx context.Context, play func(context.Context, iter.Seq[tournament.Slot], *sync.WaitGroup) bool, games *sync.WaitGroup) bool {
	for slots := range r.table.Schedule() {
		r.unsaved = true
		complete := play(ctx, slots, games)
		if !complete {
			return false
		}
	}
	return true
}

// playStage reports whether every slot that was needed has its result. It counts
// all the stored games even when stopping, so that no result is left out.
func (r *run) playStage(ctx context.Context, slots iter.Seq[tournament.Slot], games *sync.WaitGroup) (complete bool) {
	wanted := r.table.Counted()
	var putOff []tournament.Slot // since an entrant was absent
	for s := range slots {
		stored, read := r.takeStored(ctx, s)
		if !read {
			return false
		}
		if hasResult(stored) {
			wanted++
			r.count(playedSlot{s, stored})
			continue
		}
		r.awaitResults(ctx, r.busy)
		betweenNewPairs := !s.Swapped && stored.ID == "" && r.stored.exhausted()
		if betweenNewPairs && r.table.Done() {
			r.awaitResults(ctx, r.anyPlaying) // the games in play may undo the decision
		}
		if ctx.Err() != nil {
			return false
		}
		if betweenNewPairs && r.table.Done() {
			break
		}
		wanted++
		if stored.ID == "" && r.stopping.Err() != nil {
			if r.stored.exhausted() {
				break
			}
			continue
		}
		if stored.ID == "" && len(putOff) < maxPutOff && r.attendance.Load().shouldPutOff(s) {
			putOff = append(putOff, s)
			continue
		}
		r.begin(ctx, s, stored, games)
	}
	for i := 0; i < len(putOff) && r.active(ctx); i++ {
		r.begin(ctx, putOff[i], game.Game{}, games)
		r.awaitResults(ctx, r.full)
	}
	r.awaitResults(ctx, r.anyPlaying)
	return ctx.Err() == nil && r.table.Counted() == wanted
}

// begin plays a slot in a goroutine, and sends its result to r.played.
func (r *run) begin(ctx context.Context, s tournament.Slot, stored game.Game, games *sync.WaitGroup) {
	opening := r.openings.Draw(ctx, s.Opening)
	r.playing[s], r.unsaved = true, r.unsaved || r.table.Open
	games.Go(func() {
		defer r.recoverPanic()
		result := playedSlot{s, r.play(ctx, s, opening, stored)}
		if r.report.Settings.Open {
			r.pauseNoShow(ctx, result.game)
		}
		select {
		case r.played <- result:
		case <-ctx.Done():
		}
	})
}

func (r *run) count(p playedSlot) {
	if !hasResult(p.game) {
		return
	}
	if r.table.Format == tournament.Arena { // its slot may hold a game that an earlier run paired
		p.slot = r.slotOf(p.game)
	}
	r.table.Count(p.outcome())
	r.unsaved = true
}

func (p playedSlot) outcome() tournament.Outcome {
	g := &p.game
	return tournament.Outcome{
		Slot: p.slot, Winner: g.Winner, Reason: g.Reason, Detail: g.Detail,
		Moves: g.Moves, OpeningMoves: g.OpeningMoves, TimesMs: g.TimesMs, Walkover: g.Walkover(),
	}
}

func (r *run) anyPlaying() bool { return len(r.playing) > 0 }
func (r *run) full() bool       { return len(r.playing) >= r.table.Concurrency }

// busy is like full, but leaves out the games that only wait for an absent entrant.
func (r *run) busy() bool {
	moving := 0
	for s := range r.playing {
		if !r.attendance.Load().shouldPutOff(s) {
			moving++
		}
	}
	return moving >= r.table.Concurrency
}

// awaitResults counts results for as long as a condition holds, or until ctx ends.
func (r *run) awaitResults(ctx context.Context, while func() bool) {
	for ctx.Err() == nil && while() {
		r.handleEvent(ctx, nil)
	}
}

// handleEvent counts one result or saves the progress. It reports false if the deadline
// or the end of ctx comes first.
func (r *run) handleEvent(ctx context.Context, deadline <-chan time.Time) bool {
	select {
	case <-ctx.Done():
		return false
	case <-deadline:
		return false
	case result := <-r.played:
		delete(r.playing, result.slot)
		r.count(result)
	case <-r.saveTicker.C:
		r.saveProgress(ctx)
	}
	return true
}
