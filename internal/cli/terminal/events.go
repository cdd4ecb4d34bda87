package terminal

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func (s *session) handleEvent(ctx context.Context, event protocol.Event) error {
	switch e := event.(type) {
	case *protocol.Welcome:
		return s.handleWelcome(ctx, e)
	case *protocol.State:
		defer func() { s.resuming = false }()
		return s.update(ctx, e)
	case *protocol.Turn:
		return s.handleTurn(ctx, e)
	case *protocol.Presence:
		s.handlePresence(e)
	case *protocol.ChatLine:
		s.showChat(*e)
	case *protocol.ChatHistory:
		s.showHistory(e.Lines)
	case *protocol.OK:
		s.pending, s.timeout = nil, nil
	case *protocol.Error:
		return s.handleError(ctx, e)
	}
	return nil
}

func (s *session) handleWelcome(ctx context.Context, welcome *protocol.Welcome) error {
	again, before := s.known != nil, s.known
	s.known, s.noChat = append([]string{}, welcome.Games...), welcome.NoChat
	if welcome.Player != nil {
		s.me = welcome.Player.ID
	}
	s.resuming = again
	if !again && s.seeking && len(welcome.Games) > 0 {
		s.sayIfSeekMustWait(ctx)
	}
	if s.offline {
		s.offline = false
		s.screen.say("Connected again.")
	}
	if !again || !s.seeking || s.pending != nil {
		return nil // a seek that is still pending has yet to go out
	}
	// The seek ended with the old connection, unless it was matched first.
	if i := slices.IndexFunc(welcome.Games, func(game string) bool { return !slices.Contains(before, game) }); i >= 0 {
		return s.send(ctx, &protocol.Watch{Game: welcome.Games[i]})
	}
	return s.send(ctx, s.start)
}

// sayIfSeekMustWait says why a seek must wait, if it must.
func (s *session) sayIfSeekMustWait(ctx context.Context) {
	for _, game := range s.known {
		var state protocol.State
		if err := s.login.address.Call(ctx, http.MethodGet, "/v1/games/"+game, "", nil, &state); err != nil {
			return // the seek does not depend on it
		}
		other := gameState{me: s.me, state: &state}
		if other.side() != rules.Empty && state.Status == protocol.Play && (state.Clock != nil || state.MoveMs > 0) {
			s.screen.say("You will not be matched while your timed game is being played: tictactoe play %s", s.login.address.GameURL(game))
			return
		}
	}
}

func (s *session) handleError(ctx context.Context, refusal *protocol.Error) error {
	join, joining := s.pending.(*protocol.Join)
	_, resigning := s.pending.(*protocol.Resign)
	_, seeking := s.pending.(*protocol.Seek)
	switch {
	case s.isRecoverable(s.pending, refusal):
		s.screen.say("%v", refusal)
		s.pending = nil
	case refusal.Code == protocol.Unavailable && refusal.RetryMs > 0 && seeking: // a second seek could be matched too
		if s.seeking {
			return refusal
		}
		s.pending = nil // it was matched all the same
	case refusal.RetryMs > 0 && s.pending != nil:
		s.screen.say("%v", refusal)
		s.retry = time.After(time.Duration(refusal.RetryMs) * time.Millisecond)
	case refusal.Code == protocol.Unavailable && s.seeking: // the next welcome settles it
		s.pending = nil
	case refusal.Code == protocol.GameFull && joining:
		s.screen.say("Both seats are taken, so you are watching.")
		return s.send(ctx, &protocol.Watch{Game: join.Game})
	case refusal.Code == protocol.Stale && resigning && !s.state.Status.Over():
		s.screen.say("Someone joined first, so the game was not called off.")
		s.pending = nil
	case s.state != nil && (refusal.Code == protocol.Stale || refusal.Code == protocol.NotPlaying):
		s.pending = nil // the event that outdated it has been shown
	default:
		return refusal
	}
	return nil
}

func (s *session) handleTurn(ctx context.Context, turn *protocol.Turn) error {
	if s.state == nil || turn.Game != s.state.Game {
		return nil
	}
	move := rules.Cell{X: turn.X, Y: turn.Y}
	board, err := s.board.Play(move)
	if err != nil {
		return fmt.Errorf("the server sent an impossible move: %w", err)
	}
	next := *s.state
	next.Seq, next.Turn, next.Offers = turn.Seq, turn.Turn, nil
	next.TimeLeftMs = turn.TimeLeftMs
	next.Board, next.Moves = board.Rows(), append(next.Moves, move)
	return s.update(ctx, &next)
}

// update shows what has changed. Only the first state, and a rematch of the
// game on show, can begin another game.
func (s *session) update(ctx context.Context, state *protocol.State) error {
	before := s.state
	if before != nil && state.Game != before.Game && state.RematchOf != before.Game {
		return nil
	}
	if err := s.setState(state); err != nil {
		return err
	}
	s.seeking = false
	if before == nil || state.Game != before.Game {
		before, s.presence = &protocol.State{}, presenceState{}
		if err := s.begin(ctx); err != nil {
			return err
		}
	}
	if state.Status.Over() && s.login.player != nil {
		s.login.player.ForgetGame(state.Game)
	}

	switch {
	case state.Status == protocol.Waiting:
		return nil
	case state.Status == protocol.Aborted:
		s.showResult()
		return errLeft
	case before.Status == protocol.Waiting:
		s.seatsFilled()
	}
	s.showPlay(before)
	s.showOffers(before)
	if state.Status.Over() {
		return s.showEnd(ctx, before)
	}
	return nil
}

func (s *session) begin(ctx context.Context) error {
	var link string
	if s.side() != rules.Empty {
		link = s.login.address.Invitation(ctx, s.state.Game)
	}
	if err := s.login.remember(s.state.Game, link); err != nil {
		return err
	}
	switch {
	case s.state.Status != protocol.Waiting || s.state.Invited != nil:
	case s.side() == rules.Empty:
		s.screen.say("Waiting for the players…")
	default:
		s.screen.say("Send this link to your opponent, for a browser or for tictactoe play:")
		s.screen.say("%s", link)
		if s.screen.color {
			s.screen.print(console.QR(link, true))
		}
		s.screen.say("Waiting for them to join…")
	}
	return nil
}

func (s *session) showEnd(ctx context.Context, before *protocol.State) error {
	state, side := s.state, s.side()
	if !before.Status.Over() {
		s.showResult()
	}
	offeredBefore := func(by rules.Mark) bool {
		return slices.Contains(before.Offers, protocol.OpenOffer{What: protocol.ProposeRematch, By: by})
	}
	switch {
	case side == rules.Empty && s.start == nil:
		return errLeft
	case state.Tournament != "":
		if s.login.address.Tournament == "" {
			s.screen.say("To go on in the tournament: tictactoe play %s", s.login.address.TournamentURL(state.Tournament))
		}
		return errLeft
	case state.Rematch != "" && before.Status == "":
		s.screen.say("On to its rematch.")
		return s.send(ctx, &protocol.Watch{Game: state.Rematch})
	case state.Rematch != "":
	case s.offered(side) && !offeredBefore(side):
		s.sayRematchAwaited()
	case s.offered(side.Other()) && !offeredBefore(side.Other()):
		s.screen.say("%s offers a rematch.", s.name(side.Other()))
	case offeredBefore(side) && !s.offered(side):
		declined := s.sayClosed(protocol.OpenOffer{What: protocol.ProposeRematch, By: side})
		if declined {
			return errLeft
		}
	case offeredBefore(side.Other()) && !s.offered(side.Other()):
		s.sayClosed(protocol.OpenOffer{What: protocol.ProposeRematch, By: side.Other()})
	}
	return nil
}
