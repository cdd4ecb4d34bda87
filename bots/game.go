package bots

import (
	"context"
	"fmt"
	"runtime/debug"
	"slices"
	"strings"
	"time"
	"unicode"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// finishedKept is how many finished games a bot goes on following, in case of a
// rematch. It leaves the oldest, since a connection can follow only so many.
const finishedKept = 50

// toldKept is how many games a bot remembers having told its strategy the result of.
const toldKept = 1000

type activeGame struct {
	position     Position
	state        protocol.State // the last, with the seq and the times of the turns since
	mine         protocol.Sides[bool]
	stopThinking context.CancelFunc // nil unless a move has been asked of position
}

// handleState replaces the bot's copy of a game, answers its offers and starts thinking if on
// turn.
func (p *player) handleState(ctx context.Context, state *protocol.State) error {
	isMe := func(player *protocol.Player) bool { return player != nil && player.ID == p.id }
	mine := protocol.Sides[bool]{X: isMe(state.Players.X), O: isMe(state.Players.O)}
	if !mine.X && !mine.O {
		return nil
	}
	game, err := state.Position()
	if err != nil {
		return fmt.Errorf("the server sent an impossible board: %w", err)
	}

	g := p.games[state.Game]
	if g == nil {
		g = &activeGame{}
		p.games[state.Game] = g
	}
	// Events that were skipped may hide a takeback and the same move again, after
	// which the board looks the same but the server finds the bot's move stale.
	if skipped := state.Seq > g.state.Seq+1; skipped || game != g.position.Game || mine != g.mine || state.Status != protocol.Play {
		g.cancelMove()
	}
	g.position, g.state, g.mine = Position{Game: game, Moves: state.Moves}, *state, mine
	g.state.TimesMs = slices.Clone(state.TimesMs) // handleTurn appends to it
	if err := p.answerOffers(ctx, state, mine); err != nil {
		return err
	}
	p.tellResult(state, game, mine)
	switch {
	case state.Status == protocol.Play:
		p.thinkIfOnTurn(ctx, g)
	case state.Status.Over() && state.Tournament != "":
		delete(p.games, state.Game) // the server has already unsubscribed the bot
	case state.Status.Over():
		return p.finish(ctx, state.Game)
	}
	return nil
}

// tellResult does so once, though a finished game's state comes again with an offer of a
// rematch or a new connection.
func (p *player) tellResult(state *protocol.State, game rules.Game, mine protocol.Sides[bool]) {
	if state.Status != protocol.Win && state.Status != protocol.Tie || slices.Contains(p.told, state.Game) {
		return
	}
	p.told = append(p.told[max(0, len(p.told)-toldKept):], state.Game)
	for _, side := range []rules.Mark{rules.X, rules.O} {
		if mine.Of(side) {
			tell(p.strategy, side, Result{game, state.Moves, state.Winner, state.Reason, state.Detail})
		}
	}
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

func (p *player) handleTurn(ctx context.Context, turn *protocol.Turn) error {
	g := p.games[turn.Game]
	if g == nil {
		return nil
	}
	cell := rules.Cell{X: turn.X, Y: turn.Y}
	game, err := g.position.Game.Play(cell)
	if err != nil {
		return fmt.Errorf("the server sent an impossible move: %w", err)
	}
	g.cancelMove()
	g.position, g.state.Seq, g.state.TimeLeftMs = Position{Game: game, Moves: append(g.position.Moves, cell)}, turn.Seq, turn.TimeLeftMs
	g.state.TimesMs = append(g.state.TimesMs, turn.TimeMs)
	p.thinkIfOnTurn(ctx, g)
	return nil
}

func (p *player) finish(ctx context.Context, game string) error {
	delete(p.games, game)
	if slices.Contains(p.finished, game) {
		return nil
	}
	p.finished = append(p.finished, game)
	if len(p.finished) <= finishedKept {
		return nil
	}
	oldest := p.finished[0]
	p.finished = p.finished[1:]
	return p.send(ctx, &protocol.Leave{Game: oldest})
}

func (g *activeGame) cancelMove() {
	if g.stopThinking != nil {
		g.stopThinking()
		g.stopThinking = nil
	}
}

func (p *player) thinkIfOnTurn(ctx context.Context, g *activeGame) {
	if g.stopThinking != nil || !g.mine.Of(g.position.Game.Turn()) {
		return
	}
	ctx, g.stopThinking = context.WithCancel(ctx)
	// A bot that has both seats would be on turn again after a swap, and gains nothing by it.
	t := turn{g.position, g.state.Game, g.state.Seq, g.state.Swap && !g.state.Swapped && g.mine.X != g.mine.O}
	t.Budget = budgetFor(&g.state, t.Game)
	timer := &moveTimer{wanted: ctx, limit: thinkTime(&g.state, t.Game)}
	moveCtx, release := timer.start()
	p.group.Go(func() (err error) {
		defer release()
		defer func() {
			if cause := recover(); cause != nil {
				err = fmt.Errorf("the strategy panicked: %v\n%s", cause, debug.Stack())
			}
		}()
		command := t.decide(moveCtx, p.strategy)
		if move, ok := command.(*protocol.Move); ok && t.Budget != nil {
			move.ThinkMs = new(int(time.Since(*timer.began.Load()).Milliseconds()))
		}
		if ctx.Err() == nil {
			sendOrCancel(ctx, p.commands, command)
		}
		return nil
	})
}

// legalMove returns the strategy's move, or an error if that is illegal.
func legalMove(ctx context.Context, strategy Strategy, position Position) (rules.Cell, error) {
	cell, err := strategy.Move(ctx, position)
	if err == nil {
		if _, illegal := position.Game.Play(cell); illegal != nil {
			err = fmt.Errorf("played %d,%d, but %w", cell.X, cell.Y, illegal)
		}
	}
	return cell, err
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
