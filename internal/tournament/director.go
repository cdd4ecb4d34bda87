package tournament

import (
	"cmp"
	"context"
	"errors"
	"log/slog"
	"sync"
	"time"

	"github.com/google/uuid"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Store keeps tournaments and their games. Its methods may be called concurrently.
type Store interface {
	room.Store

	CreateTournament(ctx context.Context, report Report, key string) error
	SaveTournament(ctx context.Context, id string, status Status, results Results) error
	MarkTournamentStopped(ctx context.Context, id string) error // if it is running; its results stay

	// These return [game.ErrNotFound] if there is none, and [ErrDamaged] for a
	// tournament that cannot be decoded.
	Tournament(ctx context.Context, id string) (Report, error)
	TournamentSummary(ctx context.Context, id string) (Report, error) // with its results up to the standings
	TournamentByKey(ctx context.Context, maker, key string) (Report, error)
	Bot(ctx context.Context, name string) (protocol.Player, error)

	RunningTournaments(ctx context.Context) ([]Ref, error)
	GamesInPlay(ctx context.Context, tournament string) (ids []string, err error)
	RepeatedGames(ctx context.Context, tournament string) (int, error)

	// GamesBySlot returns games from a slot on, other than those called off. If any
	// is damaged, it returns the rest and [ErrDamaged].
	GamesBySlot(ctx context.Context, tournament string, from, limit int) ([]game.Game, error)
}

// Hub is where the games are played.
type Hub interface {
	Begin(game game.Game) error
	Cancel(game string) error
	ConnectedBots(ctx context.Context) (bots []protocol.Player, all bool)
	AnyPresent(ctx context.Context, players []string) bool
}

// Config is what a director is built from.
type Config struct {
	Store  Store
	Hub    Hub
	Limits Limits
	Log    *slog.Logger

	// Organiser is the player through whom a command runs a server of its own. No
	// limit binds them. Their tournaments wait to be resumed after a crash, since
	// the engines went down with the server.
	Organiser string

	HouseBots map[string]bool // whether each searches, and so needs a core
	Cores     int             // for searching
	WithCore  func(ctx context.Context, think func()) bool

	Counted func(running int)

	Cluster Cluster // nil for a lone server
}

// Director runs a server's tournaments. Its methods may be called concurrently,
// and its refusals are [*protocol.Error].
type Director struct {
	Config
	starts  *rate.Limiter
	endings sync.Map // a game's id to the channel of whoever awaits it

	ctx   context.Context // Run's
	ready chan struct{}   // closed once Run has resumed what was running

	deciding sync.Mutex // held from counting the tournaments to running one more

	mu       sync.Mutex
	runs     map[string]*run
	children sync.WaitGroup
}

// NewDirector returns a director, which serves while Run is running.
func NewDirector(config Config) *Director {
	perSecond := cmp.Or(rate.Limit(config.Limits.GamesPerSecond), rate.Inf)
	return &Director{
		Config: config, starts: rate.NewLimiter(perSecond, config.Limits.GamesPerSecond),
		runs: map[string]*run{}, ready: make(chan struct{}),
	}
}

// Run resumes the tournaments that were running, and serves until ctx ends.
// Those that are running then will be again at the next start.
func (d *Director) Run(ctx context.Context) {
	d.ctx = ctx
	var running []Ref
	d.persist(ctx, func() (err error) {
		running, err = d.Store.RunningTournaments(ctx)
		return err
	})
	for _, t := range running {
		d.launch(t.ID, t.Maker == d.Organiser)
	}
	close(d.ready)

	if d.Cluster != nil {
		d.adoptOrphans(ctx)
	}
	<-ctx.Done()
	d.mu.Lock() // a launch that saw ctx alive has added its child by now
	d.runs = nil
	d.mu.Unlock()
	d.children.Wait()
}

// Start begins a tournament, or returns the one that its maker began with the
// same key.
func (d *Director) Start(ctx context.Context, maker, key string, settings Settings) (Report, error) {
	settings, err := settings.Completed()
	if err != nil {
		return Report{}, err
	}
	settings.Concurrency = cmp.Or(settings.Concurrency, d.concurrencyFor(settings, maker))
	report := Report{
		ID: uuid.NewString(), Status: Running, Maker: maker, CreatedAt: time.Now().UTC().Truncate(time.Millisecond),
		Settings: settings, Results: newTable(settings).results(),
	}
	return d.decide(ctx, func() (Report, error) {
		if before, err := d.Store.TournamentByKey(ctx, maker, key); !errors.Is(err, game.ErrNotFound) {
			return before, err
		}
		if err := d.admit(ctx, report); err != nil {
			return report, err
		}
		return report, d.Store.CreateTournament(ctx, report, key)
	})
}

// Resume lets a stopped tournament go on, and leaves any other as it is.
func (d *Director) Resume(ctx context.Context, player, id string) (Report, error) {
	return d.decide(ctx, func() (Report, error) {
		report, err := d.own(ctx, player, id)
		if err != nil || report.Status != Stopped {
			return report, err
		}
		if err := d.admit(ctx, report); err != nil {
			return report, err
		}
		d.awaitEnd(ctx, d.find(id)) // it has saved its last, and is about to go
		report.Status = Running
		return report, d.Store.SaveTournament(ctx, id, Running, report.Results)
	})
}

// Stop calls off the games in play, and returns the results without them.
func (d *Director) Stop(ctx context.Context, player, id string) (Report, error) {
	if _, err := d.decide(ctx, func() (Report, error) { return d.own(ctx, player, id) }); err != nil {
		return Report{}, err
	}
	if r := d.find(id); r != nil {
		r.stop()
		d.awaitEnd(ctx, r)
	}
	if d.Cluster != nil {
		return d.stopElsewhere(ctx, id)
	}
	return d.Report(ctx, id)
}

// Report returns a tournament as it was last summed up.
func (d *Director) Report(ctx context.Context, id string) (Report, error) {
	report, err := d.Store.Tournament(ctx, id)
	return report, ToRefusal(err)
}

// ToRefusal returns what a client is told of a tournament that is missing or
// damaged. It returns any other error as it is.
func ToRefusal(err error) error {
	switch {
	case errors.Is(err, game.ErrNotFound):
		return protocol.NotFound.Errorf("There is no such tournament. Check that the link or id is complete.")
	case errors.Is(err, ErrDamaged):
		return protocol.NotFound.Errorf("This tournament's record is damaged, so it cannot be shown.")
	}
	return err
}

func (d *Director) own(ctx context.Context, player, id string) (Report, error) {
	report, err := d.Report(ctx, id)
	if err == nil && report.Maker != player {
		err = protocol.NotAllowed.Errorf("Only the maker of a tournament can stop it or resume it.")
	}
	return report, err
}

// decide takes one decision at a time, and sees to it that a tournament which is
// stored as running does run.
func (d *Director) decide(ctx context.Context, decision func() (Report, error)) (Report, error) {
	select {
	case <-d.ready:
	case <-ctx.Done():
		return Report{}, ctx.Err()
	}
	d.deciding.Lock()
	defer d.deciding.Unlock()
	report, err := decision()
	if err == nil && report.Status == Running {
		d.launch(report.ID, false)
	}
	return report, err
}

// launch does nothing if the tournament has a run already, here or on another node.
func (d *Director) launch(id string, stopped bool) {
	term := d.claim(id)
	d.mu.Lock()
	defer d.mu.Unlock()
	if term == nil || d.ctx.Err() != nil || d.runs[id] != nil {
		return
	}
	r := newRun(d, id)
	if stopped {
		r.stop()
	}
	d.runs[id] = r
	d.Counted(len(d.runs))
	d.children.Go(func() {
		defer close(r.ended)
		ctx, cancel := context.WithCancel(d.ctx)
		defer cancel()
		defer context.AfterFunc(term, cancel)()
		r.supervise(ctx)
		d.mu.Lock()
		defer d.mu.Unlock()
		delete(d.runs, id)
		d.Counted(len(d.runs))
	})
}

func (d *Director) find(id string) *run {
	d.mu.Lock()
	defer d.mu.Unlock()
	return d.runs[id]
}

func (d *Director) awaitEnd(ctx context.Context, r *run) {
	if r != nil {
		select {
		case <-r.ended:
		case <-ctx.Done():
		}
	}
}

// persist tries until it succeeds, and reports false if ctx ends first.
func (d *Director) persist(ctx context.Context, try func() error) bool {
	for failures := 0; ; failures++ {
		err := try()
		if err == nil {
			return true
		}
		if failures == 0 && ctx.Err() == nil {
			d.Log.Warn("a tournament waits for the store", "error", err)
		}
		if !wait.Sleep(ctx, time.Second) {
			return false
		}
	}
}
