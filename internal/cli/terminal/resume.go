package terminal

import (
	"context"
	"fmt"
	"net/http"
	"net/url"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// resume returns the command that goes back to the game which the same request
// left unfinished, or else the request. A result that was missed is shown first.
func (l *login) resume(ctx context.Context, start protocol.Command, fresh bool) (protocol.Command, error) {
	request, err := protocol.EncodeCommand(start)
	if err != nil || l.player == nil {
		return start, err
	}
	l.request = string(request)
	game := l.player.SavedGame(l.request)
	if game == "" {
		return start, nil
	}

	var state protocol.State
	err = l.address.Call(ctx, http.MethodGet, "/v1/games/"+url.PathEscape(game), l.player.Token, nil, &state)
	switch {
	case remote.CodeOf(err) == protocol.NotFound:
		return start, nil
	case err != nil:
		return nil, err
	case state.Status.Over():
		l.player.ForgetGame(game)
		return start, showMissedEnd(l.screen, &state)
	case fresh:
		return start, nil
	default:
		l.screen.say("Back to your unfinished game. To start another instead, add --new.")
		return &protocol.Watch{Game: game}, nil
	}
}

func showMissedEnd(s *Screen, state *protocol.State) error {
	past := &view{screen: s}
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
func (l *login) remember(game, invitation string) (err error) {
	if l.player == nil {
		return nil
	}
	if l.request != "" {
		err = l.player.SaveGame(l.request, game)
	}
	if other, badLink := remote.ParseAddress(invitation); err == nil && badLink == nil {
		err = l.player.Alias(other)
	}
	if err != nil {
		return fmt.Errorf("cannot keep a note of your game: %w", err)
	}
	return nil
}
