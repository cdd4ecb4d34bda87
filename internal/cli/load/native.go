package load

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The seq of a game that waits, and of one that has begun and has no move.
const (
	openedSeq = 1
	begunSeq  = 2
)

var errLimited = errors.New("to lift its limits, start the server with: tictactoe serve --no-limits")

// Native returns the dialect of the tictactoe server at a URL. Its games have the clock, unless that is nil.
func Native(server string, clock *protocol.Clock) Dialect {
	return func(ctx context.Context, side rules.Mark, _ Client) (Client, error) {
		var player struct{ Token string }
		if side != rules.Empty {
			if err := Post(ctx, server+"/v1/players", `{"name":"Load"}`, &player); err != nil {
				return nil, err
			}
		}
		socket, err := Dial(ctx, server+"/v1/ws", player.Token)
		if err != nil {
			return nil, err
		}
		return &native{Socket: socket, side: side, clock: clock}, nil
	}
}

type native struct {
	*Socket
	side  rules.Mark
	clock *protocol.Clock
	move  []byte // reused
}

func (n *native) Create(v rules.Variant) error {
	return n.send(&protocol.Create{Variant: v, Clock: n.clock})
}

func (n *native) Enter(game string) error {
	if n.side == rules.Empty {
		return n.send(&protocol.Watch{Game: game})
	}
	return n.send(&protocol.Join{Game: game})
}

func (n *native) Leave(game string) error {
	return n.send(&protocol.Leave{Game: game})
}

func (n *native) Move(move Event) error {
	n.move = fmt.Appendf(n.move[:0], `{"type":"move","game":"%s","seq":%d,"x":%d,"y":%d}`,
		move.Game, begunSeq+move.Played-1, move.Cell.X, move.Cell.Y)
	return n.Write(websocket.MessageText, n.move)
}

func (n *native) send(command protocol.Command) error {
	message, err := protocol.EncodeCommand(command)
	if err != nil {
		return err
	}
	return n.Write(websocket.MessageText, message)
}

func (n *native) Next() (Event, error) {
	for {
		message, err := n.Read()
		if err != nil {
			return Event{}, err
		}
		event, err := protocol.DecodeEvent(message)
		if err != nil {
			return Event{}, err
		}
		switch e := event.(type) {
		case *protocol.Turn:
			if e.Turn == rules.Empty {
				return Event{}, errors.New("a turn does not say who is next")
			}
			return Event{Kind: Moved, Game: e.Game, Played: e.Seq - begunSeq, Mark: e.Mark, Cell: rules.Cell{X: e.X, Y: e.Y}, Turn: e.Turn}, nil
		case *protocol.State:
			if e.Status == protocol.Waiting && e.Seq == openedSeq {
				return Event{Kind: Opened, Game: e.Game}, nil
			}
			return Event{Kind: Shown, Game: e.Game, Played: len(e.Moves), Moves: e.Moves}, checkState(e)
		case *protocol.Error:
			return Event{}, refusalError(e)
		}
	}
}

// checkState returns an error unless the rest of a state follows from its moves.
func checkState(s *protocol.State) error {
	game, err := rules.New(s.Variant)
	for i := 0; err == nil && i < len(s.Moves); i++ {
		game, err = game.Play(s.Moves[i])
	}
	switch {
	case err != nil:
		return fmt.Errorf("a state cannot be replayed: %w", err)
	case s.Seq != begunSeq+len(s.Moves):
		return fmt.Errorf("a state has seq %d after %d moves", s.Seq, len(s.Moves))
	case string(s.Status) != string(game.Status()) || s.Turn != game.Turn() || s.Winner != game.Winner():
		return fmt.Errorf("a state has status %s, turn %q and winner %q, where the rules give %s, %q and %q",
			s.Status, s.Turn, s.Winner, game.Status(), game.Turn(), game.Winner())
	case !slices.Equal(s.Line, game.Line()):
		return fmt.Errorf("a state has the line %v, where the rules give %v", s.Line, game.Line())
	case !slices.EqualFunc(s.Board, game.Rows(), slices.Equal):
		return errors.New("a state's board does not match its moves")
	}
	return nil
}

func refusalError(refusal *protocol.Error) error {
	if refusal.Code == protocol.Limited {
		return fmt.Errorf("the server refused (%w); %w", refusal, errLimited)
	}
	return fmt.Errorf("the server refused with %s: %w", refusal.Code, refusal)
}
