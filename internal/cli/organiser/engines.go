package organiser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"regexp"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxParallelChecks keeps many engines that start at once from timing each other out.
const maxParallelChecks = 8

// enginePool is the engines that run on this machine, each a client of the server.
type enginePool struct {
	managers   map[string]*gomocup.Manager
	registered map[string]string // each engine's name on the server
	failures   failureLog
	playing    sync.WaitGroup
	ctx        context.Context // ends when they are to stop, or one has failed
	end        context.CancelCauseFunc
}

// newEnginePool starts nothing. Its engines outlast ctx, so that none forfeits a game
// which is about to be cancelled.
func newEnginePool(ctx context.Context, m engineManifest, logDir string, selfTimed bool) *enginePool {
	p := &enginePool{managers: map[string]*gomocup.Manager{}, registered: map[string]string{}}
	p.ctx, p.end = context.WithCancelCause(context.WithoutCancel(ctx))
	for _, e := range m.Engines {
		p.managers[e.Name] = gomocup.NewManager(gomocup.Program{
			Name: e.Name, Command: e.Command, Dir: cmp.Or(e.Dir, m.Folder), LogDir: logDir,
			StartTime: m.StartTime, Options: e.Options, SelfTimed: selfTimed,
			OnFailure: func(err error) { p.failures.add(e.Name, err) },
		})
		p.registered[e.Name] = cmp.Or(e.Registered, e.Name)
	}
	return p
}

// check returns what is wrong with each engine that cannot play, and removes those.
// One that never greets is let in to forfeit, unless strict is set.
func (p *enginePool) check(ctx context.Context, v rules.Variant, strict bool) (broken map[string]error) {
	broken = map[string]error{}
	var mu sync.Mutex
	var checks errgroup.Group
	checks.SetLimit(maxParallelChecks)
	for name, manager := range p.managers {
		checks.Go(func() error {
			err := manager.Check(ctx, v)
			if err == nil && strict {
				err = manager.StartError(v)
			}
			if err != nil {
				manager.Close()
				mu.Lock()
				defer mu.Unlock()
				broken[name] = err
			}
			return nil
		})
	}
	_ = checks.Wait()
	for name := range broken {
		delete(p.managers, name)
	}
	return broken
}

// prepare starts each engine's processes for several games at once, up to maxParallelChecks.
func (p *enginePool) prepare(ctx context.Context, v rules.Variant, games int) {
	var starts errgroup.Group
	starts.SetLimit(maxParallelChecks)
	games = min(games, maxParallelChecks)
	for _, manager := range p.managers {
		for range games - 1 { // check has started one
			starts.Go(func() error { return manager.Prepare(ctx, v, games) })
		}
	}
	_ = starts.Wait() // a move that lacks a process starts one, and reports any failure
}

// connect returns once the server has welcomed every engine.
func (p *enginePool) connect(ctx context.Context, server Server) error {
	var listed struct{ Bots []protocol.Player }
	if err := server.Call(ctx, http.MethodGet, "/v1/bots", "", nil, &listed); err != nil {
		return err
	}
	for name, manager := range p.managers {
		registered := p.registered[name]
		if slices.ContainsFunc(listed.Bots, func(bot protocol.Player) bool { return bot.Name == registered }) {
			return fmt.Errorf("%s is connected to the server already, as %s: stop what runs it, or choose another name", name, registered)
		}
		token, err := server.BotToken(ctx, registered)
		if err != nil {
			return err
		}
		conn, err := protocol.Dial(ctx, server.Server, protocol.DialOptions{Token: token})
		if err != nil {
			return err
		}
		p.playing.Go(func() {
			err := bots.Play(p.ctx, manager.Observe(conn), manager)
			p.end(fmt.Errorf("%s has lost the server: %w", name, errors.Join(err, conn.Close())))
		})
	}
	return nil
}

// close returns once no process is left.
func (p *enginePool) close() {
	p.end(nil)
	defer p.playing.Wait() // only closing ends the wait for a move that is overdue
	var closing sync.WaitGroup
	for _, manager := range p.managers {
		closing.Go(manager.Close)
	}
	closing.Wait()
}

// maxFailuresShown is how many different failures of one engine are shown.
const maxFailuresShown = 3

var numbers = regexp.MustCompile(`[\d.]+m?s?`)

// failureLog keeps the engines' failures until they are shown. It drops any that differs
// from an earlier one only in its numbers.
type failureLog struct {
	mu      sync.Mutex
	seen    map[string][]string // by engine
	unshown []string
}

func (l *failureLog) add(engine string, failure error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	kind := numbers.ReplaceAllString(failure.Error(), "")
	if len(l.seen[engine]) >= maxFailuresShown || slices.Contains(l.seen[engine], kind) {
		return
	}
	if l.seen == nil {
		l.seen = map[string][]string{}
	}
	l.seen[engine] = append(l.seen[engine], kind)
	l.unshown = append(l.unshown, engine+" forfeits: "+failure.Error())
}

func (l *failureLog) show(say func(string)) {
	l.mu.Lock()
	lines := l.unshown
	l.unshown = nil
	l.mu.Unlock()
	for _, line := range lines {
		say(line)
	}
}
