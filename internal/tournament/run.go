package tournament

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
)

// summingInterval is how far a report may lag behind the games. A large field,
// whose report is long, is given summingPerEntrant more.
const (
	summingInterval   = 200 * time.Millisecond
	summingPerEntrant = 10 * time.Millisecond
)

// run is one tournament, from its start or resumption to its end or stop.
type run struct {
	*Director
	id       string
	stopping context.Context
	stop     context.CancelFunc
	pause    *pause // while the host is away
	ended    chan struct{}
	fail     context.CancelCauseFunc // ends the run, with a [failure]

	// Fixed once loaded.
	report Report
	seats  []game.Seat

	// Owned by direct.
	table    *table
	openings openings
	stored   storedGames
	playing  int
	outcomes chan *outcome // nil for a game that was called off
	summing  *time.Ticker
	summed   Results
	sifted   int // games at the last count of repeats
}

func newRun(d *Director, id string) *run {
	r := &run{Director: d, id: id, pause: newPause(), ended: make(chan struct{}), outcomes: make(chan *outcome)}
	r.stopping, r.stop = context.WithCancel(context.Background())
	return r
}

// direct returns once the tournament is stored as finished or stopped, or ctx ends.
func (r *run) direct(ctx context.Context) {
	if !r.persist(ctx, func() error { return r.load(ctx) }) || r.report.Status != Running {
		return
	}
	r.summing = time.NewTicker(summingInterval + summingPerEntrant*time.Duration(len(r.seats)))
	defer r.summing.Stop()
	if most := r.limitsFor(r.report.Maker).RunningTime; most > 0 {
		defer time.AfterFunc(most, r.stop).Stop()
	}
	var games sync.WaitGroup
	defer games.Wait()
	watching, stopWatching := context.WithCancel(ctx)
	defer stopWatching()
	games.Go(func() { r.watchHost(watching) })
	defer r.recoverPanic() // before the wait, since failing is what ends the games

	status := Finished
	for slots := range r.table.schedule() {
		if !r.playStage(ctx, slots, &games) {
			status = Stopped
			break
		}
	}
	if ctx.Err() == nil && r.persist(ctx, func() error { return r.sumUp(ctx, status) }) {
		r.Log.Info("a tournament has ended", "tournament", r.id, "status", status, "games", r.table.games)
	}
}

func (r *run) load(ctx context.Context) (err error) {
	before := r.report.Settings.Entrants
	if r.report, err = r.Store.Tournament(ctx, r.id); err != nil {
		return err
	}
	r.seats = nil
	for _, name := range r.report.Settings.Entrants {
		bot, err := r.Store.Bot(ctx, name)
		if errors.Is(err, account.ErrNotFound) && slices.Contains(before, name) { // the first time, it may just have been renamed
			return fmt.Errorf("%w: there is no bot named %q", ErrDamaged, name)
		}
		if err != nil {
			return err
		}
		_, house := r.HouseBots[name]
		r.seats = append(r.seats, game.Seat{Player: bot, House: house, Taken: house})
	}
	r.table, r.summed = newTable(r.report.Settings), r.report.Results
	r.openings = openings{Settings: r.report.Settings, withCore: r.WithCore}
	r.stored = storedGames{store: r.Store, tournament: r.id}
	return nil
}

// playStage reports whether every slot that was needed has its result. It counts
// all the stored games even when stopping, so that no result is left out.
func (r *run) playStage(ctx context.Context, slots iter.Seq[slot], games *sync.WaitGroup) (complete bool) {
	wanted := r.table.games
	for s := range slots {
		var stored game.Game
		if !r.persist(ctx, func() (err error) { stored, err = r.stored.take(ctx, s.number); return err }) {
			return false
		}
		if result := outcomeOf(s, stored); result != nil {
			wanted++
			r.table.count(*result)
			continue
		}
		if !r.playDownTo(ctx, r.table.Concurrency-1) {
			return false
		}
		if !s.returns && stored.ID == "" && r.stored.exhausted() && r.answered(ctx) {
			break
		}
		wanted++
		if stored.ID == "" && r.stopping.Err() != nil {
			if r.stored.exhausted() {
				break
			}
			continue
		}
		opening := r.openings.draw(ctx, s.opening)
		r.playing++
		games.Go(func() {
			defer r.recoverPanic()
			select {
			case r.outcomes <- r.play(ctx, s, opening, stored):
			case <-ctx.Done():
			}
		})
	}
	return r.playDownTo(ctx, 0) && r.table.games == wanted
}

// answered reports whether an SPRT is decided. The games in play count too, and
// may take the answer back.
func (r *run) answered(ctx context.Context) bool {
	return r.table.decided() && r.playDownTo(ctx, 0) && r.table.decided()
}

// playDownTo counts results until so many games are left in play, and reports
// false if ctx ends first.
func (r *run) playDownTo(ctx context.Context, most int) bool {
	for r.playing > most {
		select {
		case <-ctx.Done():
			return false
		case o := <-r.outcomes:
			if r.playing--; o != nil {
				r.table.count(*o)
			}
		case <-r.summing.C:
			if r.table.games > r.summed.Games || r.table.round > r.summed.Round {
				_ = r.sumUp(ctx, Running) // the next tick tries again, and the games are safe
			}
		}
	}
	return ctx.Err() == nil
}

// sumUp stores the results. Finding repeats reads every game, so while running
// it is done only each time that there are a quarter more.
func (r *run) sumUp(ctx context.Context, status Status) (err error) {
	repeated := r.summed.Repeated
	if status != Running || r.table.games > r.sifted+r.sifted/4 {
		if repeated, err = r.Store.RepeatedGames(ctx, r.id); err != nil {
			return err
		}
		r.sifted = r.table.games
	}
	stored, err := r.Store.TournamentSummary(ctx, r.id)
	if err != nil {
		return err
	}
	r.table.Entrants = stored.Settings.Entrants // the operator may have renamed one
	results := r.table.results()
	results.Repeated = repeated
	if err = r.Store.SaveTournament(ctx, r.id, status, results); err == nil {
		r.summed = results
	}
	return err
}
