package bots

import (
	"context"
	"errors"
	"strconv"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/tictactoe/tictactoe/protocol"
)

// Play plays a strategy on conn, in any number of games at once. It accepts
// every challenge and rematch, returns to its unfinished games, and plays any
// game of its own whose state arrives, such as one that the caller sought.
//
// It runs until ctx ends, conn fails or the strategy panics, and returns the
// cause once all its thinking has stopped. It does not close conn.
func Play(ctx context.Context, conn protocol.Conn, strategy Strategy) error {
	group, ctx := errgroup.WithContext(ctx)
	p := &player{
		conn:       conn,
		strategy:   strategy,
		group:      group,
		decided:    make(chan order),
		tables:     map[string]*table{},
		unanswered: map[string]order{},
	}
	events := make(chan protocol.Event)
	group.Go(func() error {
		for {
			event, err := conn.Receive(ctx)
			if err != nil {
				return err
			}
			pass(ctx, events, event)
		}
	})
	group.Go(func() (err error) {
		for err == nil {
			select {
			case <-ctx.Done():
				err = ctx.Err()
			case event := <-events:
				err = p.hear(ctx, event)
			case o := <-p.decided:
				err = p.send(ctx, o)
			}
		}
		return err
	})
	return group.Wait()
}

// player is the state of Play. One goroutine owns it; those that think or wait
// report back on decided.
type player struct {
	conn     protocol.Conn
	strategy Strategy
	group    *errgroup.Group
	decided  chan order

	id         string
	tables     map[string]*table
	finished   []string // oldest first
	unanswered map[string]order
	lastRef    int
}

// order makes a command, given its ref. It is kept until the command has been
// answered, in case it must be sent again.
type order func(ref string) protocol.Command

func (p *player) send(ctx context.Context, o order) error {
	p.lastRef++
	ref := "bot-" + strconv.Itoa(p.lastRef)
	p.unanswered[ref] = o
	return p.conn.Send(ctx, o(ref))
}

func (p *player) hear(ctx context.Context, event protocol.Event) error {
	switch e := event.(type) {
	case *protocol.Welcome:
		return p.welcomed(ctx, e)
	case *protocol.Challenge:
		return p.join(ctx, e.Game)
	case *protocol.State:
		return p.sit(ctx, e)
	case *protocol.Turn:
		return p.follow(ctx, e)
	case *protocol.OK:
		delete(p.unanswered, e.Ref)
	case *protocol.Error:
		p.retryIfWorthwhile(ctx, e)
	}
	return nil
}

func (p *player) welcomed(ctx context.Context, welcome *protocol.Welcome) error {
	if welcome.Player == nil {
		return errors.New("a bot needs a connection with a token")
	}
	p.id = welcome.Player.ID
	for _, game := range welcome.Games {
		if p.tables[game] != nil {
			continue // the connection follows it again by itself
		}
		err := p.send(ctx, func(ref string) protocol.Command { return &protocol.Watch{Ref: ref, Game: game} })
		if err != nil {
			return err
		}
	}
	return nil
}

func (p *player) join(ctx context.Context, game string) error {
	return p.send(ctx, func(ref string) protocol.Command { return &protocol.Join{Ref: ref, Game: game} })
}

func (p *player) retryIfWorthwhile(ctx context.Context, refusal *protocol.Error) {
	o := p.unanswered[refusal.Ref]
	delete(p.unanswered, refusal.Ref)
	if o == nil || refusal.RetryMs == 0 {
		return
	}
	p.group.Go(func() error {
		select {
		case <-ctx.Done():
		case <-time.After(time.Duration(refusal.RetryMs) * time.Millisecond):
			pass(ctx, p.decided, o)
		}
		return nil
	})
}

func pass[T any](ctx context.Context, to chan<- T, value T) {
	select {
	case to <- value:
	case <-ctx.Done():
	}
}
