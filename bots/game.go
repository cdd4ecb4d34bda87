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
	timing       timing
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
	// Events that were skipped may hide a takeback and the same move again, after
	// which the board looks the same but the server finds the bot's move stale.
	if skipped := state.Seq > t.seq+1; skipped || game != t.position.Game || state.Status != protocol.Play {
		t.forgetMove()
	}
	t.position, t.seq, t.mine, t.timing = Position{game, state.Moves}, state.Seq, mine, timingOf(state)
	if err := p.answerOffers(ctx, state, mine); err != nil {
		return err
	}
	switch {
	case state.Status == protocol.Play:
		p.thinkIfOnTurn(ctx, state.Game, t)
	case state.Status.Over() && state.Tournament != "":
		delete(p.tables, state.Game) // the server has already let go of it
	case state.Status.Over():
		return p.finish(ctx, state.Game)
	}
	return nil
}

func (p *player) answerOffers(ctx context.Context, state *protocol.State, mine protocol.Sides[bool]) error {
	for _, offer := range state.Offers {
		if !mine.Of(offer.By.Other()) {
			continue
		}
		var answer protocol.Command = &protocol.Decline{Game: state.Game, What: offer.What}
		if offer.What == protocol.ProposeTakeback || offer.What == protocol.ProposeRematch {
			answer = &protocol.Accept{Game: state.Game, What: offer.What}
		}
		if err := p.send(ctx, answer); err != nil {
			return err
		}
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
	t.position, t.seq, t.timing.leftMs = Position{game, append(t.position.Moves, cell)}, turn.Seq, turn.TimeLeftMs
	p.thinkIfOnTurn(ctx, turn.Game, t)
	return nil
}

func (p *player) finish(ctx context.Context, game string) error {
	delete(p.tables, game)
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
	inTime, release := t.timing.limit(ctx, position.Game)
	p.group.Go(func() (err error) {
		defer release()
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the strategy panicked: %v\n%s", cause, debug.Stack())
			}
		}()
		if command := decide(inTime, p.strategy, position, game, seq); ctx.Err() == nil {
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
