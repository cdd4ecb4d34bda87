// Package runner plays the ladder in real rooms.
//
// A pair is stored before it is played, and is marked as done in the commit that counts it.
// After any failure the ladder is read from the store again, so each result counts once.
package runner

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"runtime/debug"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/tournament/referee"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// stepInterval is how often results are counted and pairs chosen, in one commit.
	stepInterval  = 500 * time.Millisecond
	retryInterval = time.Second
	pruneInterval = time.Minute

	maxPairs = 16
)

// Store keeps the ladder and its games. Its methods may be called concurrently.
type Store interface {
	SaveGames(ctx context.Context, changes ...game.Change) error
	GamesBySlot(ctx context.Context, id string, from, limit int) ([]game.Game, error)

	CreateLadder(ctx context.Context, maker string) error // unless there is one
	LadderInPlay(ctx context.Context) (bool, error)
	LoadLadder(ctx context.Context) (state ladder.State, revision int64, err error)

	// SaveLadder fails unless the ladder has that revision, to which it adds one.
	SaveLadder(ctx context.Context, revision int64, changes ladder.Changes) error

	PruneLadder(ctx context.Context, keep int, pruned func(games []string)) error
}

// Hub is where the bots are connected.
type Hub interface {
	ConnectedBots(ctx context.Context) (bots []protocol.Player, all bool)
	Reload(games []string)
}

// Cluster lets one node at a time run the ladder.
type Cluster interface {
	// ClaimLadder returns a context that lasts while this node may run it, or nil if another does.
	ClaimLadder(ctx context.Context) (context.Context, error)
	ReleaseLadder(ctx context.Context) error

	// RemoteLadderGuests gathers [Runner.LocalGuests] from the other nodes, and reports whether all answered.
	RemoteLadderGuests(ctx context.Context) (guests []ladder.Entrant, all bool)
}

// SingleNode is the Cluster of a lone server.
type SingleNode struct{}

// ClaimLadder always succeeds.
func (SingleNode) ClaimLadder(ctx context.Context) (context.Context, error) { return ctx, nil }

// ReleaseLadder has nobody to release it to.
func (SingleNode) ReleaseLadder(context.Context) error { return nil }

// RemoteLadderGuests has nobody to ask.
func (SingleNode) RemoteLadderGuests(context.Context) ([]ladder.Entrant, bool) { return nil, true }

// Config is what a runner is built from. Every field is required but Boards and Limits.
type Config struct {
	Store   Store
	Hub     Hub
	Referee *referee.Referee // the tournaments', whose rate of games the ladder shares
	Cluster Cluster
	Limits  tournament.Limits
	Log     *slog.Logger

	Boards []rules.Variant
	Maker  string // the player who is stored as having made the ladder

	HouseBots []protocol.Player
	Searches  map[string]bool // by a house bot's name, whether it needs a core
	Cores     int             // for searching
	WithCore  func(ctx context.Context, think func()) bool
}

// Runner keeps finding games for the bots on the ladder. Its methods may be called concurrently.
type Runner struct {
	Config
	house   []ladder.Entrant
	local   guestList
	drawing chan struct{} // holds a token while an opening is drawn, so that those take one core at most
}

// New returns a runner, which plays while Run is running.
func New(config Config) *Runner {
	r := &Runner{Config: config, local: guestList{arrived: wait.NewSignal(), entries: map[*ladder.Entrant]bool{}}, drawing: make(chan struct{}, 1)}
	for _, bot := range config.HouseBots {
		r.house = append(r.house, ladder.Entrant{Player: bot, Version: "house", Boards: config.Boards, House: true, Searches: config.Searches[bot.Name]})
	}
	return r
}

// Run plays whenever this server has a guest and no other node runs the ladder, until ctx
// ends. It begins by finishing the pairs that were in play.
func (r *Runner) Run(ctx context.Context) {
	unfinished, err := r.Store.LadderInPlay(ctx)
	if err != nil && ctx.Err() == nil {
		r.Log.Warn("cannot resume the ladder until a bot joins it", "error", err)
	}
	for failing := false; ctx.Err() == nil; unfinished = failing {
		if !unfinished && len(r.LocalGuests()) == 0 {
			select {
			case <-ctx.Done():
			case <-r.local.arrived:
			}
			continue
		}
		err := r.claimAndLead(ctx)
		if err != nil && !failing && ctx.Err() == nil {
			r.Log.Warn("the ladder will be read from the store again", "error", err)
		}
		failing = err != nil
		wait.Sleep(ctx, retryInterval)
	}
}

func (r *Runner) claimAndLead(ctx context.Context) error {
	if err := r.Store.CreateLadder(ctx, r.Maker); err != nil {
		return err
	}
	claim, err := r.Cluster.ClaimLadder(ctx)
	if err != nil || claim == nil {
		return err
	}
	leading, fail := context.WithCancelCause(ctx)
	defer context.AfterFunc(claim, func() { fail(errors.New("this node's lease has ended")) })()
	var children sync.WaitGroup
	spawn := func(work func()) {
		children.Go(func() {
			defer func() {
				if cause := recover(); cause != nil {
					fail(fmt.Errorf("panic: %v\n%s", cause, debug.Stack()))
				}
			}()
			work()
		})
	}
	spawn(func() { r.prune(leading) })
	spawn(func() { fail(r.lead(leading, spawn)) })
	children.Wait()
	if err := context.Cause(leading); !errors.Is(err, errIdle) {
		return err
	}
	return r.Cluster.ReleaseLadder(ctx)
}

var errIdle = errors.New("no guest is on the ladder, and no pair is in play")

// playedPair is a pair and those of its games that count.
type playedPair struct {
	ladder.Pair
	games []game.Game
}

// lead plays until it fails, ctx ends or it is errIdle.
func (r *Runner) lead(ctx context.Context, spawn func(func())) error {
	stored, revision, err := r.Store.LoadLadder(ctx)
	if err != nil {
		return err
	}
	l := ladder.New(stored, r.limits(), rand.New(rand.NewPCG(rand.Uint64(), rand.Uint64())))
	played := make(chan playedPair, maxPairs+len(stored.Playing))
	for begun := l.Playing(); ; {
		for _, p := range begun {
			versions := l.Versions(p)
			spawn(func() { played <- playedPair{p, r.play(ctx, p, versions)} })
		}
		wait.Sleep(ctx, stepInterval)
		guests := r.guestsInOrder(ctx)
		for len(played) > 0 {
			p := <-played
			l.Count(p.Pair, p.games, time.Now())
		}
		if ctx.Err() != nil { // the pairs may have been cut short
			return ctx.Err()
		}
		l.Admit(guests, r.house, time.Now())
		begun = l.Choose(time.Now())
		if changes := l.Changes(); !changes.Empty() {
			if err := r.Store.SaveLadder(ctx, revision, changes); err != nil {
				return err
			}
			revision++
		}
		if len(guests) == 0 && len(l.Playing()) == 0 {
			return errIdle
		}
	}
}

// limits are those of one tournament, but leave half of the cores for searching to others.
func (r *Runner) limits() ladder.Limits {
	return ladder.Limits{
		Guests:    cmp.Or(r.Limits.Entrants, ladder.MaxVersions),
		Pairs:     min(maxPairs, cmp.Or(r.Limits.Concurrency, maxPairs)),
		Searching: max(1, r.Cores/2),
	}
}

func (r *Runner) prune(ctx context.Context) {
	for ctx.Err() == nil {
		err := r.Store.PruneLadder(ctx, ladder.GamesKept, r.Hub.Reload)
		if err != nil && ctx.Err() == nil {
			r.Log.Warn("cannot prune the ladder's games", "error", err)
		}
		wait.Sleep(ctx, pruneInterval)
	}
}
