package terminal

import (
	"context"
	"errors"
	"net/http"
	"os"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// login is the player's identity on a server, and what this device keeps for it.
type login struct {
	screen  *Screen
	address remote.Address
	player  *remote.Player // nil if nothing is kept
	request string         // what to save the game under, or ""
}

// signIn finds the player's token, or makes a player and keeps theirs. A token
// in the environment is used as it is, and nothing is kept.
func (l *login) signIn(ctx context.Context, name string) (token string, err error) {
	var me protocol.Welcome
	token = os.Getenv("TICTACTOE_TOKEN")
	if token != "" {
		me, err = l.address.Me(ctx, token)
	} else {
		l.player, me, err = l.findOrSignUp(ctx, name)
		if err != nil {
			return "", err
		}
		token = l.player.Token
	}
	if err == nil && name != "" && (me.Player == nil || me.Player.Name != name) {
		err = l.address.Call(ctx, http.MethodPatch, "/v1/me", token, map[string]string{"name": name}, &me)
	}
	return token, err
}

func (l *login) findOrSignUp(ctx context.Context, name string) (player *remote.Player, me protocol.Welcome, err error) {
	profile, err := remote.OpenProfile(l.address)
	if err != nil {
		return nil, me, err
	}
	player, me, err = profile.Find(ctx)
	switch {
	case errors.Is(err, remote.ErrUnknownTokens):
		l.screen.say("This server no longer knows you, so you start as a new player.")
	case player != nil || err != nil:
		return player, me, err
	default: // check the address before asking for a name
		if _, err := l.address.Me(ctx, ""); err != nil {
			return nil, me, err
		}
	}

	asked := name == ""
	if asked {
		name, err = askName(ctx, l.screen, "What is your name?", "Guest")
		if err != nil {
			return nil, me, err
		}
	}
	player, me, err = profile.Register(ctx, map[string]any{"name": name})
	if !errors.Is(err, remote.ErrConcurrentSignUp) {
		return player, me, err
	}
	player, me, err = profile.Find(ctx)
	if player == nil {
		return nil, me, errors.Join(remote.ErrConcurrentSignUp, err)
	}
	if asked && me.Player.Name != name {
		l.screen.say("Another terminal has just signed you in as %s. To change that, add --name.", me.Player.Name)
	}
	return player, me, nil
}

// redeemCode exchanges the address's link code for a token, which it keeps. Unless the
// address names a game, it is given the player's newest unfinished one. That game is returned.
func (l *login) redeemCode(ctx context.Context) (game string, err error) {
	if os.Getenv("TICTACTOE_TOKEN") != "" {
		return "", errors.New("to use a code, unset TICTACTOE_TOKEN")
	}
	profile, err := remote.OpenProfile(l.address)
	if err != nil {
		return "", err
	}
	_, before, err := profile.Find(ctx)
	if err != nil && !errors.Is(err, remote.ErrUnknownTokens) {
		return "", err
	}
	made, _, err := profile.Register(ctx, map[string]any{"link": l.address.Code})
	if err != nil {
		return "", err
	}
	me, err := l.address.Me(ctx, made.Token)
	if err != nil || me.Player == nil {
		return "", err
	}
	l.screen.say("You are %s here too.", me.Player.Name)
	if before.Player != nil && before.Player.ID != me.Player.ID {
		l.screen.say("Until now you were %s. Their unfinished games still open by their links.", before.Player.Name)
	}
	if l.address.Game == "" && len(me.Games) > 0 {
		l.address.Game = me.Games[0]
	}
	if l.address.Game == "" {
		l.screen.say("To start a game: tictactoe play %s", l.address.Server)
	}
	for _, other := range me.Games {
		if other != l.address.Game {
			l.screen.say("Also unfinished: tictactoe play %s", l.address.GameURL(other))
		}
	}
	return l.address.Game, nil
}
