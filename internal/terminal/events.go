package terminal

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func (t *table) hear(ctx context.Context, event protocol.Event) error {
	switch e := event.(type) {
	case *protocol.Welcome:
		return t.welcomed(ctx, e)
	case *protocol.State:
		return t.update(ctx, e)
	case *protocol.Turn:
		return t.turn(ctx, e)
	case *protocol.Presence:
		t.presence(e)
	case *protocol.OK:
		t.pending = nil
	case *protocol.Error:
		return t.refused(ctx, e)
	}
	return nil
}

func (t *table) welcomed(ctx context.Context, welcome *protocol.Welcome) error {
	again, before := t.known != nil, t.known
	t.known = append([]string{}, welcome.Games...)
	if welcome.Player != nil {
		t.me = welcome.Player.ID
	}
	if t.offline {
		t.offline = false
		t.screen.say("Connected again.")
	}
	if !again || !t.seeking {
		return nil
	}
	// The seek ended with the old connection, unless it was matched first.
	if i := slices.IndexFunc(welcome.Games, func(game string) bool { return !slices.Contains(before, game) }); i >= 0 {
		return t.send(ctx, &protocol.Watch{Game: welcome.Games[i]})
	}
	return t.send(ctx, t.start)
}

func (t *table) refused(ctx context.Context, refusal *protocol.Error) error {
	join, joining := t.pending.(*protocol.Join)
	switch {
	case refusal.RetryMs > 0 && t.pending != nil:
		t.screen.say("%v", refusal)
		t.retry = time.After(time.Duration(refusal.RetryMs) * time.Millisecond)
	case refusal.Code == protocol.Unavailable && t.seeking: // the next welcome settles it
		t.pending = nil
	case refusal.Code == protocol.GameFull && joining:
		t.screen.say("Both seats are taken, so you are watching.")
		return t.send(ctx, &protocol.Watch{Game: join.Game})
	case t.state != nil && (refusal.Code == protocol.Stale || refusal.Code == protocol.NotPlaying):
		t.pending = nil // the event that overtook it has been shown
	default:
		return refusal
	}
	return nil
}

func (t *table) turn(ctx context.Context, turn *protocol.Turn) error {
	if t.state == nil || turn.Game != t.state.Game {
		return nil
	}
	move := rules.Cell{X: turn.X, Y: turn.Y}
	board, err := t.board.Play(move)
	if err != nil {
		return fmt.Errorf("the server sent an impossible move: %w", err)
	}
	next := *t.state
	next.Seq, next.Turn, next.Offers = turn.Seq, turn.Turn, nil
	next.Board, next.Moves = board.Rows(), append(next.Moves, move)
	return t.update(ctx, &next)
}

// update shows what has changed. Only the first state, and a rematch of the
// game on show, can begin another game.
func (t *table) update(ctx context.Context, state *protocol.State) (err error) {
	before := t.state
	if before != nil && state.Game != before.Game && state.RematchOf != before.Game {
		return nil
	}
	if t.board, err = rules.FromRows(state.Board, state.LineLength); err != nil {
		return fmt.Errorf("the server sent an impossible board: %w", err)
	}
	t.state, t.seeking = state, false
	if before == nil || state.Game != before.Game {
		before, t.away = &protocol.State{}, protocol.Sides[bool]{}
		if err := t.begin(ctx); err != nil {
			return err
		}
	}

	switch {
	case state.Status == protocol.Waiting:
		return nil
	case state.Status == protocol.Aborted && state.Reason == protocol.ReasonExpired:
		t.screen.say("This game has expired.")
		return errLeft
	case state.Status == protocol.Aborted:
		t.screen.say("This game was called off.")
		return errLeft
	}
	t.showPlay(before)
	if state.Status.Over() {
		return t.showEnd(ctx, before)
	}
	return nil
}

func (t *table) begin(ctx context.Context) error {
	if t.profile != nil {
		t.profile.Game = t.state.Game
		if err := t.profile.Save(); err != nil {
			return err
		}
	}
	switch {
	case t.state.Status != protocol.Waiting || t.state.Invited != nil:
	case t.side() == rules.Empty:
		t.screen.say("Waiting for the players…")
	default:
		link := t.address.Invitation(ctx, t.state.Game)
		t.screen.say("Send this link to your opponent, for a browser or for tictactoe play:")
		t.screen.say("%s", link)
		if code, err := QR(link, true); err == nil && t.screen.color {
			t.screen.print(code)
		}
		t.screen.say("Waiting for them to join…")
	}
	return nil
}

func (t *table) showPlay(before *protocol.State) {
	state := t.state
	begun := before.Status == "" || before.Status == protocol.Waiting
	if begun {
		t.screen.say("%s (X) against %s (O), on %v.", t.name(rules.X), t.name(rules.O), state.Variant)
		if t.side() != rules.Empty && !state.Status.Over() {
			t.screen.say(howToMove)
		}
	} else if len(state.Moves) == len(before.Moves) {
		return
	}
	if count := len(state.Moves); count > 0 {
		mover := t.board.At(state.Moves[count-1])
		if mover != t.side() || begun {
			t.screen.sayMove(t.name(mover), mover, state.Moves[count-1])
		}
	}
	t.screen.showBoard(t.board, state.Moves)
	if state.Status == protocol.Play && state.Turn != t.side() {
		t.screen.say("Waiting for %s (%v)…", t.name(state.Turn), state.Turn)
	}
}

func (t *table) showEnd(ctx context.Context, before *protocol.State) error {
	state, side := t.state, t.side()
	if !before.Status.Over() {
		t.showResult()
	}
	offeredBefore := func(by rules.Mark) bool {
		return slices.Contains(before.Offers, protocol.OpenOffer{What: protocol.ProposeRematch, By: by})
	}
	switch {
	case side == rules.Empty && t.start == nil:
		return errLeft
	case state.Rematch != "" && before.Status == "":
		t.screen.say("On to its rematch.")
		return t.send(ctx, &protocol.Watch{Game: state.Rematch})
	case state.Rematch != "":
	case t.offered(side) && !offeredBefore(side):
		t.screen.say("Waiting for %s to accept the rematch…", t.name(side.Other()))
	case t.offered(side.Other()) && !offeredBefore(side.Other()):
		t.screen.say("%s offers a rematch.", t.name(side.Other()))
	case offeredBefore(side) && !t.offered(side):
		t.screen.say("%s declined the rematch.", t.name(side.Other()))
		return errLeft
	}
	return nil
}

func (t *table) showResult() {
	switch loser := t.name(t.state.Winner.Other()); t.state.Reason {
	case protocol.ReasonResign:
		t.screen.say("%s gave up.", loser)
	case protocol.ReasonForfeit:
		t.screen.say("%s gave up: %s", loser, t.state.Detail)
	}
	if t.state.Status == protocol.Tie {
		t.screen.say(catsGame)
	} else {
		t.screen.say(wins, t.name(t.state.Winner))
	}
}

// presence tells of a player who goes or comes back.
func (t *table) presence(presence *protocol.Presence) {
	if t.state == nil || presence.Game != t.state.Game || t.state.Status == protocol.Waiting {
		return
	}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		away := !presence.Online.Of(side)
		switch {
		case side == t.side() || away == t.away.Of(side):
		case away:
			t.screen.say("%s is away.", t.name(side))
		default:
			t.screen.say("%s is back.", t.name(side))
		}
		t.away = t.away.With(side, away)
	}
}
