package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// SignOut revokes TICTACTOE_TOKEN, or else every token that is kept for playing
// on a server. It asks before it revokes a player's last.
func SignOut(ctx context.Context, s *Screen, address remote.Address) error {
	token, player, err := currentPlayer(ctx, address)
	for err == nil {
		if err := signOutOne(ctx, s, address, token, player); err != nil {
			return unlessLeft(ctx, err)
		}
		token, player, err = currentPlayer(ctx, address)
		if errors.Is(err, errNotSignedIn) {
			return nil
		}
	}
	return unlessLeft(ctx, err)
}

func signOutOne(ctx context.Context, s *Screen, address remote.Address, token string, player protocol.Player) error {
	var tokens struct{ Count int }
	if err := address.Call(ctx, http.MethodGet, "/v1/me/tokens", token, nil, &tokens); err != nil {
		return err
	}
	if tokens.Count == 1 {
		s.say("This is your only device. You will lose %s for good, with their games and ratings.", player.Name)
		answer, _ := s.ask(ctx, "Sign out?")
		if yes, _ := readYesOrNo(answer); !yes {
			return fmt.Errorf("you are still signed in as %s", player.Name)
		}
	}
	if err := address.Call(ctx, http.MethodDelete, "/v1/me/token", token, nil, nil); err != nil {
		return err
	}
	s.say("You are no longer %s here.", player.Name)
	return nil
}

// SignOutOthers revokes the tokens of all the player's other devices.
func SignOutOthers(ctx context.Context, s *Screen, address remote.Address) error {
	token, player, err := currentPlayer(ctx, address)
	if err == nil {
		err = address.Call(ctx, http.MethodDelete, "/v1/me/tokens", token, nil, nil)
	}
	if err == nil {
		s.say("Only this device is signed in as %s now.", player.Name)
	}
	return unlessLeft(ctx, err)
}

var errNotSignedIn = errors.New("you are not signed in to that server")

// currentPlayer returns the player that the play command would use, or errNotSignedIn.
func currentPlayer(ctx context.Context, address remote.Address) (token string, player protocol.Player, err error) {
	var me protocol.Welcome
	token = os.Getenv("TICTACTOE_TOKEN")
	if token != "" {
		me, err = address.Me(ctx, token)
	} else {
		token, me, err = keptToken(ctx, address)
	}
	switch {
	case remote.CodeOf(err) == protocol.Unauthorized, errors.Is(err, remote.ErrUnknownTokens), err == nil && me.Player == nil:
		return "", player, errNotSignedIn
	case err != nil:
		return "", player, err
	default:
		return token, *me.Player, nil
	}
}

func keptToken(ctx context.Context, address remote.Address) (token string, me protocol.Welcome, err error) {
	profile, err := remote.OpenProfile(address)
	if err != nil {
		return "", me, err
	}
	kept, me, err := profile.Find(ctx)
	if kept != nil {
		token = kept.Token
	}
	return token, me, err
}
