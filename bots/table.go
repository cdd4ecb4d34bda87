package bots

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// finishedKept is how many finished games a bot goes on following, in case of a
// rematch. It leaves the oldest, since a connection can follow only so many.
const finishedKept = 50

// table is a game that the bot sits at.
type table struct {
	position     Position
	seq          int
	mine         protocol.Sides[bool]
	stopThinking context.CancelFunc // nil unless a move has been asked of position
}

// sit takes in the whole of a game.
func (p *player) sit(ctx context.Context, state *protocol.State) error {
	isMe := func(player *protocol.Player) bool { return player != nil && player.ID == p.id }
	mine := protocol.Sides[bool]{X: isMe(state.Players.X), O: isMe(state.Players.O)}
	if !mine.X && !mine.O {
		return nil
	}
	game, err := rules.FromRows(state.Board, state.LineLength)
	if err != nil {
		return fmt.Errorf("the server sent an impossible board: %w", err)
	}

	t := p.tables[state.Game]
	if t == nil {
		t = &table{}
		p.tables[state.Game] = t
	}
	if game != t.position.Game || state.Status != protocol.Play {
		t.forgetMove()
	}
	t.position, t.seq, t.mine = Position{game, state.Moves}, state.Seq, mine
	switch {
	case state.Status == protocol.Play:
		p.thinkIfOnTurn(ctx, state.Game, t)
	case state.Status.Over():
		return p.finish(ctx, state, mine)
	}
	return nil
}

// follow takes in one move.
func (p *player) follow(ctx context.Context, turn *protocol.Turn) error {
	t := p.tables[turn.Game]
	if t == nil {
		return nil
	}
	cell := rules.Cell{X: turn.X, Y: turn.Y}
	game, err := t.position.Game.Play(cell)
	if err != nil {
		return fmt.Errorf("the server sent an impossible move: %w", err)
	}
	t.forgetMove()
	t.position, t.seq = Position{game, append(t.position.Moves, cell)}, turn.Seq
	p.thinkIfOnTurn(ctx, turn.Game, t)
	return nil
}

func (p *player) finish(ctx context.Context, state *protocol.State, mine protocol.Sides[bool]) error {
	game := state.Game
	delete(p.tables, game)
	for _, offer := range state.Offers {
		if offer.What == protocol.ProposeRematch && mine.Of(offer.By.Other()) {
			return p.send(ctx, &protocol.Accept{Game: game, What: protocol.ProposeRematch})
		}
	}
	if slices.Contains(p.finished, game) {
		return nil
	}
	if p.finished = append(p.finished, game); len(p.finished) <= finishedKept {
		return nil
	}
	oldest := p.finished[0]
	p.finished = p.finished[1:]
	return p.send(ctx, &protocol.Leave{Game: oldest})
}

func (t *table) forgetMove() {
	if t.stopThinking != nil {
		t.stopThinking()
		t.stopThinking = nil
	}
}

func (p *player) thinkIfOnTurn(ctx context.Context, game string, t *table) {
	if t.stopThinking != nil || !t.mine.Of(t.position.Game.Turn()) {
		return
	}
	ctx, t.stopThinking = context.WithCancel(ctx)
	position, seq := t.position, t.seq
	p.group.Go(func() (err error) {
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the strategy panicked: %v\n%s", cause, debug.Stack())
			}
		}()
		if command := decide(ctx, p.strategy, position, game, seq); ctx.Err() == nil {
			pass(ctx, p.decided, command)
		}
		return nil
	})
}

// decide returns the strategy's move, or a forfeit if it has no legal one.
func decide(ctx context.Context, strategy Strategy, position Position, game string, seq int) protocol.Command {
	cell, err := strategy.Move(ctx, position)
	if err == nil {
		if _, illegal := position.Game.Play(cell); illegal != nil {
			err = fmt.Errorf("played %d,%d, but %w", cell.X, cell.Y, illegal)
		}
	}
	if err != nil {
		return &protocol.Resign{Game: game, Detail: detailOf(err)}
	}
	return &protocol.Move{Game: game, Seq: seq, X: cell.X, Y: cell.Y}
}

// detailOf fits an error to the protocol's rules for a line of text.
func detailOf(err error) string {
	printable := strings.Map(func(r rune) rune {
		if !unicode.IsPrint(r) {
			return ' '
		}
		return r
	}, err.Error())
	return fmt.Sprintf("no move: %.190s", printable)
}
