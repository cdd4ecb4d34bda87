package organiser

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"slices"
	"sync"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// checksAtOnce keeps a class's engines from starving each other as they start.
const checksAtOnce = 8

// stable is the engines that run on this machine, each a client of the server.
type stable struct {
	managers map[string]*gomocup.Manager
	playing  sync.WaitGroup
	ctx      context.Context // ends when they are to stop, or one has failed
	end      context.CancelCauseFunc
}

// newStable starts nothing. Its engines outlast ctx, so that none forfeits a game
// which is about to be called off.
func newStable(ctx context.Context, n note, logFolder string) *stable {
	s := &stable{managers: map[string]*gomocup.Manager{}}
	s.ctx, s.end = context.WithCancelCause(context.WithoutCancel(ctx))
	for _, e := range n.Engines {
		s.managers[e.Name] = gomocup.NewManager(gomocup.Program{Name: e.Name, Command: e.Command, Dir: n.Folder, LogDir: logFolder})
	}
	return s
}

// check returns what is wrong with each engine that cannot play, and lets those go.
func (s *stable) check(ctx context.Context, v rules.Variant) (broken map[string]error) {
	broken = map[string]error{}
	var mu sync.Mutex
	var checks errgroup.Group
	checks.SetLimit(checksAtOnce)
	for name, manager := range s.managers {
		checks.Go(func() error {
			if err := manager.Check(ctx, v); err != nil {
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
		delete(s.managers, name)
	}
	return broken
}

// connect returns once the server has welcomed every engine.
func (s *stable) connect(ctx context.Context, venue Venue) error {
	var listed struct{ Bots []protocol.Player }
	if err := venue.Call(ctx, http.MethodGet, "/v1/bots", "", nil, &listed); err != nil {
		return err
	}
	for name, manager := range s.managers {
		if slices.ContainsFunc(listed.Bots, func(bot protocol.Player) bool { return bot.Name == name }) {
			return fmt.Errorf("a bot named %s is connected to the server already: enter it by its name alone, or choose another", name)
		}
		token, err := venue.BotToken(ctx, name)
		if err != nil {
			return err
		}
		conn, err := protocol.Dial(ctx, venue.Server, protocol.DialOptions{Token: token})
		if err != nil {
			return err
		}
		s.playing.Go(func() {
			err := bots.Play(s.ctx, conn, manager)
			s.end(fmt.Errorf("%s has lost the server: %w", name, errors.Join(err, conn.Close())))
		})
	}
	return nil
}

// close returns once no process is left.
func (s *stable) close() {
	s.end(nil)
	defer s.playing.Wait() // only closing ends the wait for a move that is overdue
	var closing sync.WaitGroup
	for _, manager := range s.managers {
		closing.Go(manager.Close)
	}
	closing.Wait()
}
