package bots

import (
	"context"
	"errors"
	"log/slog"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

// Play plays a strategy on conn, in any number of games at once. It accepts
// every challenge, takeback and rematch, declines draws, returns to its
// unfinished games, and plays any game of its own whose state arrives, such as
// one that the caller sought. It declines a challenge that the server's limits
// keep it from, and logs such refusals to [slog.Default].
//
// In a tournament, or with a clock or a time for each move, the strategy's context
// has a deadline, at which it should return the best move that it has. A
// strategy that is a [Finisher] is told how each game ends. Under the swap rule, one
// that is a [Swapper] makes its choices; any other never swaps, and plays the side that it is left.
//
// It runs until ctx ends, conn fails or the strategy panics, and returns the
// cause once all its thinking has stopped. It does not close conn.
func Play(ctx context.Context, conn protocol.Conn, strategy Strategy) error {
	group, ctx := errgroup.WithContext(ctx)
	p := &player{
		conn:       conn,
		strategy:   strategy,
		group:      group,
		commands:   make(chan protocol.Command),
		games:      map[string]*activeGame{},
		unanswered: map[string]protocol.Command{},
	}
	events := make(chan protocol.Event)
	group.Go(func() error {
		for {
			event, err := conn.Receive(ctx)
			if err != nil {
				return err
			}
			sendOrCancel(ctx, events, event)
		}
	})
	group.Go(func() (err error) {
		for err == nil {
			select {
			case <-ctx.Done():
				err = ctx.Err()
			case event := <-events:
				err = p.handleEvent(ctx, event)
			case command := <-p.commands:
				err = p.send(ctx, command)
			}
		}
		return err
	})
	return group.Wait()
}

// player is the state of Play. One goroutine owns it; those that think or wait
// send their results on commands.
type player struct {
	conn     protocol.Conn
	strategy Strategy
	group    *errgroup.Group
	commands chan protocol.Command

	id         string
	games      map[string]*activeGame
	finished   []string // oldest first
	told       []string // whose results the strategy has had, oldest first
	unanswered map[string]protocol.Command
	lastRef    int
}

// send keeps a command until it is answered, in case it must be sent again.
func (p *player) send(ctx context.Context, command protocol.Command) error {
	p.lastRef++
	ref := "bot-" + strconv.Itoa(p.lastRef)
	p.unanswered[ref] = command
	return p.conn.Send(ctx, protocol.WithRef(command, ref))
}

func (p *player) handleEvent(ctx context.Context, event protocol.Event) error {
	switch e := event.(type) {
	case *protocol.Welcome:
		return p.handleWelcome(ctx, e)
	case *protocol.Challenge:
		return p.send(ctx, &protocol.Join{Game: e.Game})
	case *protocol.State:
		return p.handleState(ctx, e)
	case *protocol.Turn:
		return p.handleTurn(ctx, e)
	case *protocol.OK:
		delete(p.unanswered, e.Ref)
	case *protocol.Error:
		return p.handleError(ctx, e)
	}
	return nil
}

func (p *player) handleWelcome(ctx context.Context, welcome *protocol.Welcome) error {
	if welcome.Player == nil {
		return errors.New("a bot needs a connection with a token")
	}
	p.id = welcome.Player.ID
	for _, game := range welcome.Games {
		if p.games[game] != nil {
			continue // the connection follows it again by itself
		}
		if err := p.send(ctx, &protocol.Watch{Game: game}); err != nil {
			return err
		}
	}
	return nil
}

func (p *player) handleError(ctx context.Context, refusal *protocol.Error) error {
	command := p.unanswered[refusal.Ref]
	delete(p.unanswered, refusal.Ref)
	switch {
	case command == nil, refusal.Code == protocol.Stale, refusal.Code == protocol.NotPlaying:
		return nil // not ours, or outdated by an event that was already handled
	case refusal.RetryMs > 0:
		p.sendLater(ctx, command, milliseconds(refusal.RetryMs))
		return nil
	}
	slog.WarnContext(ctx, "the server refused a bot", "code", refusal.Code, "message", refusal.Message)
	if join, ok := command.(*protocol.Join); ok {
		return p.send(ctx, &protocol.Decline{Game: join.Game, What: protocol.ProposeChallenge})
	}
	return nil
}

func (p *player) sendLater(ctx context.Context, command protocol.Command, delay time.Duration) {
	p.group.Go(func() error {
		if wait.Sleep(ctx, delay) {
			sendOrCancel(ctx, p.commands, command)
		}
		return nil
	})
}

func sendOrCancel[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
