package hub

import (
	"context"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/hub/internal/match"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// handleMessage sees to it that a client's message is answered exactly once.
func handleMessage(ctx context.Context, s *Session, data []byte) {
	command, err := protocol.DecodeCommand(data)
	if err != nil {
		s.commands.Reserve()
		s.refuse(s.hub.toRefusal(ctx, err))
		return
	}
	if err := admit(s, command); err != nil {
		s.answer(command, "", s.hub.toRefusal(ctx, err))
		return
	}
	switch command := command.(type) {
	case *protocol.Move:
		postMove(s, command)
	case *protocol.Ping:
		s.send(&protocol.Pong{Ref: command.Ref})
	default:
		started, err := handleCommand(ctx, s, command)
		s.answer(command, started, s.hub.toRefusal(ctx, err))
	}
}

// admit checks who is asking and how often. A move is counted only once it has
// proved illegal, since a legal one is never refused.
func admit(s *Session, command protocol.Command) error {
	switch command.(type) {
	case *protocol.Watch, *protocol.Leave, *protocol.Ping:
	default:
		if s.Player().ID == "" {
			return protocol.Unauthorized.Errorf("You are not signed in, so you can only watch.").
				WithHint("To play, get a token from POST /v1/players and connect with it.")
		}
	}
	if _, move := command.(*protocol.Move); move {
		return nil
	}
	if _, join := command.(*protocol.Join); join && s.freeJoins.Load() > 0 {
		s.freeJoins.Add(-1)
		return nil
	}
	return spend(s.commands, "You are sending commands too quickly. Wait a moment.")
}

// postMove does not wait for the save, so that one connection's moves in many games
// share a commit.
func postMove(s *Session, move *protocol.Move) {
	reply := func(refusal *protocol.Error) {
		if refusal != nil && refusal.Code != protocol.Unavailable {
			s.commands.Reserve()
		}
		s.answer(move, "", refusal)
	}
	s.games.send(move.Game, room.Message{Request: room.Command{From: &s.games, Command: move}, Reply: reply})
}

// handleCommand returns the id of any game that the command started.
func handleCommand(ctx context.Context, s *Session, command protocol.Command) (started string, err error) {
	switch command := command.(type) {
	case *protocol.Create:
		return create(ctx, s, command)
	case *protocol.Seek:
		return s.hub.matches.seek(ctx, s, match.Terms{Variant: command.Variant, Clock: clockOf(command.Clock), Swap: command.Swap})
	case *protocol.Unseek:
		s.hub.matches.unseek(s, command)
	case *protocol.Watch:
		err = s.games.watch(command.Game)
	case *protocol.Leave:
		err = s.games.leave(command.Game)
	case *protocol.Join:
		err = forwardForSeat(ctx, s, command.Game, command)
	case *protocol.Offer:
		err = forwardProposal(ctx, s, command.Game, command.What, command)
	case *protocol.Accept:
		err = forwardProposal(ctx, s, command.Game, command.What, command)
	case *protocol.Decline:
		err = s.games.forward(command.Game, command)
	case *protocol.Withdraw:
		err = s.games.forward(command.Game, command)
	case *protocol.Swap:
		err = s.games.forward(command.Game, command)
	case *protocol.Claim:
		err = s.games.forward(command.Game, command)
	case *protocol.Resign:
		err = s.games.forward(command.Game, command)
	case *protocol.Chat:
		err = forwardChat(s, command)
	default:
		err = protocol.BadRequest.Errorf("This server does not take that command.")
	}
	return "", err
}

func forwardChat(s *Session, chat *protocol.Chat) error {
	if s.hub.config.NoChat {
		return protocol.NotAllowed.Errorf("Chat is turned off on this server.")
	}
	if err := spend(s.user.chatting, "You are chatting too quickly. Wait a moment."); err != nil {
		return err
	}
	return s.games.forward(chat.Game, chat)
}

// forwardProposal counts agreeing to a rematch as making a game.
func forwardProposal(ctx context.Context, s *Session, id string, what protocol.Proposal, command protocol.Command) error {
	if what != protocol.ProposeRematch {
		return s.games.forward(id, command)
	}
	if err := s.checkCreationRate(); err != nil {
		return err
	}
	if err := forwardForSeat(ctx, s, id, command); err != nil {
		return err
	}
	s.user.creating.Reserve()
	s.games.followRematchOf(id) // so that its state comes before the answer
	if !s.Player().Bot {
		offered := time.Now()
		s.Heard(offered)
		tell(s.hub, s.hub.tasks, func(ctx context.Context) { watchRematchOffer(ctx, s, id, offered) })
	}
	return nil
}

// forwardForSeat forwards a command that may seat the player at one more game.
func forwardForSeat(ctx context.Context, s *Session, id string, command protocol.Command) error {
	if err := s.games.checkLimit(id); err != nil {
		return err
	}
	s.user.seating.Lock()
	defer s.user.seating.Unlock()
	atLimit, err := s.atGameLimit(ctx)
	if err != nil {
		return err
	}
	return ask(&s.games, id, room.Command{From: &s.games, Command: command, AtGameLimit: atLimit})
}

// toRefusal passes on a refusal or nil. Any other error is the store's, and is logged.
func (h *Hub) toRefusal(ctx context.Context, err error) *protocol.Error {
	if refusal, ok := errors.AsType[*protocol.Error](err); ok || err == nil {
		return refusal
	}
	if ctx.Err() == nil {
		h.config.Log.Warn("the store failed a command", "error", err)
	}
	return game.Unavailable()
}
