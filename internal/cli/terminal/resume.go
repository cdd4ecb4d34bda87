package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// resume returns the command that goes back to the game which the same request
// left unfinished, or else the request. A result that was missed is shown first.
func (t *table) resume(ctx context.Context, fresh bool) (protocol.Command, error) {
	request, err := protocol.EncodeCommand(t.start)
	if err != nil || t.player == nil {
		return t.start, err
	}
	t.request = string(request)
	game := t.player.Noted(t.request)
	if game == "" {
		return t.start, nil
	}

	var state protocol.State
	err = t.address.Call(ctx, http.MethodGet, "/v1/games/"+url.PathEscape(game), t.player.Token, nil, &state)
	switch refusal, refused := errors.AsType[*protocol.Error](err); {
	case refused && refusal.Code == protocol.NotFound:
		return t.start, nil
	case err != nil:
		return nil, err
	case state.Status.Over():
		t.player.Forget(game)
		return t.start, showMissedEnd(t.screen, &state)
	case fresh:
		return t.start, nil
	default:
		t.screen.say("Back to your unfinished game. To start another instead, add --new.")
		return &protocol.Watch{Game: game}, nil
	}
}

func showMissedEnd(s *Screen, state *protocol.State) error {
	past := &table{screen: s}
	if err := past.setState(state); err != nil {
		return err
	}
	s.say("Your last game ended while you were away.")
	if state.Status != protocol.Aborted {
		past.showPlay(&protocol.State{})
	}
	past.showResult()
	s.say("On to a new game.")
	return nil
}

// remember lets a later run find this game: by the same request, or by its
// invitation, which may spell the server another way.
func (t *table) remember(invitation string) (err error) {
	if t.player == nil {
		return nil
	}
	if t.request != "" {
		err = t.player.Note(t.request, t.state.Game)
	}
	if other, badLink := remote.ParseAddress(invitation); err == nil && badLink == nil {
		err = t.player.Alias(other)
	}
	if err != nil {
		return fmt.Errorf("cannot keep a note of your game: %w", err)
	}
	return nil
}
