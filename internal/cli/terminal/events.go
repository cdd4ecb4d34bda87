package terminal

import (
	"context"
	"fmt"
	"net/http"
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
		defer func() { t.resuming = false }()
		return t.update(ctx, e)
	case *protocol.Turn:
		return t.turn(ctx, e)
	case *protocol.Presence:
		t.presence(e)
	case *protocol.ChatLine:
		t.screen.say("%s says: %s", e.From.Name, e.Text)
	case *protocol.OK:
		t.pending, t.patience = nil, nil
	case *protocol.Error:
		return t.refused(ctx, e)
	}
	return nil
}

func (t *table) welcomed(ctx context.Context, welcome *protocol.Welcome) error {
	again, before := t.known != nil, t.known
	t.known, t.noChat = append([]string{}, welcome.Games...), welcome.NoChat
	if welcome.Player != nil {
		t.me = welcome.Player.ID
	}
	t.resuming = again
	if !again && t.seeking && len(welcome.Games) > 0 {
		t.tellOfTimedGame(ctx)
	}
	if t.offline {
		t.offline = false
		t.screen.say("Connected again.")
	}
	if !again || !t.seeking || t.pending != nil {
		return nil // a seek that is still pending has yet to go out
	}
	// The seek ended with the old connection, unless it was matched first.
	if i := slices.IndexFunc(welcome.Games, func(game string) bool { return !slices.Contains(before, game) }); i >= 0 {
		return t.send(ctx, &protocol.Watch{Game: welcome.Games[i]})
	}
	return t.send(ctx, t.start)
}

// tellOfTimedGame says why a seek must wait, if it must.
func (t *table) tellOfTimedGame(ctx context.Context) {
	for _, game := range t.known {
		var state protocol.State
		if err := t.address.Call(ctx, http.MethodGet, "/v1/games/"+game, "", nil, &state); err != nil {
			return // the seek does not depend on it
		}
		seated := slices.ContainsFunc([]*protocol.Player{state.Players.X, state.Players.O}, func(p *protocol.Player) bool { return p != nil && p.ID == t.me })
		if seated && state.Status == protocol.Play && (state.Clock != nil || state.MoveMs > 0) {
			t.screen.say("You will not be matched while your timed game is being played: tictactoe play %s", t.address.GameURL(game))
			return
		}
	}
}

func (t *table) refused(ctx context.Context, refusal *protocol.Error) error {
	join, joining := t.pending.(*protocol.Join)
	_, resigning := t.pending.(*protocol.Resign)
	_, seeking := t.pending.(*protocol.Seek)
	switch {
	case t.isAside(t.pending, refusal):
		t.screen.say("%v", refusal)
		t.pending = nil
	case refusal.Code == protocol.Unavailable && refusal.RetryMs > 0 && seeking: // a second seek could be matched too
		if t.seeking {
			return refusal
		}
		t.pending = nil // it was matched all the same
	case refusal.RetryMs > 0 && t.pending != nil:
		t.screen.say("%v", refusal)
		t.retry = time.After(time.Duration(refusal.RetryMs) * time.Millisecond)
	case refusal.Code == protocol.Unavailable && t.seeking: // the next welcome settles it
		t.pending = nil
	case refusal.Code == protocol.GameFull && joining:
		t.screen.say("Both seats are taken, so you are watching.")
		return t.send(ctx, &protocol.Watch{Game: join.Game})
	case refusal.Code == protocol.Stale && resigning && !t.state.Status.Over():
		t.screen.say("Someone joined first, so the game was not called off.")
		t.pending = nil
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
	next.TimeLeftMs = turn.TimeLeftMs
	next.Board, next.Moves = board.Rows(), append(next.Moves, move)
	return t.update(ctx, &next)
}

// update shows what has changed. Only the first state, and a rematch of the
// game on show, can begin another game.
func (t *table) update(ctx context.Context, state *protocol.State) error {
	before := t.state
	if before != nil && state.Game != before.Game && state.RematchOf != before.Game {
		return nil
	}
	if err := t.setState(state); err != nil {
		return err
	}
	if before == nil || state.Game != before.Game {
		before, t.attendance = &protocol.State{}, attendance{}
		if err := t.begin(ctx); err != nil {
			return err
		}
	}
	if state.Status.Over() && t.player != nil {
		t.player.Forget(state.Game)
	}

	switch {
	case state.Status == protocol.Waiting:
		return nil
	case state.Status == protocol.Aborted:
		t.showResult()
		return errLeft
	case before.Status == protocol.Waiting:
		t.seatsFilled()
	}
	t.showPlay(before)
	t.showOffers(before)
	if state.Status.Over() {
		return t.showEnd(ctx, before)
	}
	return nil
}

func (t *table) setState(state *protocol.State) (err error) {
	if t.board, err = rules.FromRows(state.Board, state.LineLength); err != nil {
		return fmt.Errorf("the server sent an impossible board: %w", err)
	}
	t.state, t.seeking = state, false
	return nil
}

func (t *table) begin(ctx context.Context) error {
	var link string
	if t.side() != rules.Empty {
		link = t.address.Invitation(ctx, t.state.Game)
	}
	if err := t.remember(link); err != nil {
		return err
	}
	switch {
	case t.state.Status != protocol.Waiting || t.state.Invited != nil:
	case t.side() == rules.Empty:
		t.screen.say("Waiting for the players…")
	default:
		t.screen.say("Send this link to your opponent, for a browser or for tictactoe play:")
		t.screen.say("%s", link)
		if code, err := QR(link, true); err == nil && t.screen.color {
			t.screen.print(code)
		}
		t.screen.say("Waiting for them to join…")
	}
	return nil
}
