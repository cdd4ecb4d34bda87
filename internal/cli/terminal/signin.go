package terminal

import (
	"context"
	"errors"
	"net/http"
	"os"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// signIn finds the player's token, or makes a player and keeps theirs. A token
// in the environment is used as it is, and nothing is kept.
func (t *table) signIn(ctx context.Context, name string) (token string, err error) {
	var me protocol.Welcome
	if token = os.Getenv("TICTACTOE_TOKEN"); token != "" {
		err = t.address.Call(ctx, http.MethodGet, "/v1/me", token, nil, &me)
	} else if t.player, me, err = t.findOrSignUp(ctx, name); err == nil {
		token = t.player.Token
	}
	if err == nil && name != "" && (me.Player == nil || me.Player.Name != name) {
		err = t.address.Call(ctx, http.MethodPatch, "/v1/me", token, map[string]string{"name": name}, &me)
	}
	return token, err
}

func (t *table) findOrSignUp(ctx context.Context, name string) (player *remote.Player, me protocol.Welcome, err error) {
	profile, err := remote.OpenProfile(t.address)
	if err != nil {
		return nil, me, err
	}
	switch player, me, err = profile.Find(ctx); {
	case errors.Is(err, remote.ErrForgotten):
		t.screen.say("This server no longer knows you, so you start as a new player.")
	case player != nil || err != nil:
		return player, me, err
	default: // nobody should be asked for a name by a wrong address
		if err := t.address.Call(ctx, http.MethodGet, "/v1/me", "", nil, &me); err != nil {
			return nil, me, err
		}
	}

	asked := name == ""
	if asked {
		if name, err = askName(ctx, t.screen, "What is your name?", "Guest"); err != nil {
			return nil, me, err
		}
	}
	if player, me, err = t.signUp(ctx, profile, name); !errors.Is(err, remote.ErrOvertaken) {
		return player, me, err
	}
	if player, me, err = profile.Find(ctx); player == nil {
		return nil, me, errors.Join(remote.ErrOvertaken, err)
	}
	if asked && me.Player.Name != name {
		t.screen.say("Another terminal has just signed you in as %s. To change that, add --name.", me.Player.Name)
	}
	return player, me, nil
}

func (t *table) signUp(ctx context.Context, profile *remote.Profile, name string) (*remote.Player, protocol.Welcome, error) {
	var made struct {
		protocol.Welcome
		Token string
	}
	if err := t.address.Call(ctx, http.MethodPost, "/v1/players", "", map[string]string{"name": name}, &made); err != nil {
		return nil, made.Welcome, err
	}
	player, err := profile.Add(made.Token)
	return player, made.Welcome, err
}

// takeUp spends the address's code on a token, which it keeps. It makes the
// player's newest unfinished game the address's, and returns it if there is one.
func (t *table) takeUp(ctx context.Context) (game string, err error) {
	if os.Getenv("TICTACTOE_TOKEN") != "" {
		return "", errors.New("to use a code, unset TICTACTOE_TOKEN")
	}
	profile, err := remote.OpenProfile(t.address)
	if err != nil {
		return "", err
	}
	_, before, err := profile.Find(ctx)
	if err != nil && !errors.Is(err, remote.ErrForgotten) {
		return "", err
	}
	var made struct{ Token string }
	if err := t.address.Call(ctx, http.MethodPost, "/v1/players", "", map[string]string{"link": t.address.Code}, &made); err != nil {
		return "", err
	}
	if _, err := profile.Add(made.Token); err != nil {
		return "", err
	}
	var me protocol.Welcome
	if err := t.address.Call(ctx, http.MethodGet, "/v1/me", made.Token, nil, &me); err != nil || me.Player == nil {
		return "", err
	}
	t.screen.say("You are %s here too.", me.Player.Name)
	if before.Player != nil && before.Player.ID != me.Player.ID {
		t.screen.say("Until now you were %s. Their unfinished games still open by their links.", before.Player.Name)
	}
	if len(me.Games) == 0 {
		t.screen.say("To start a game: tictactoe play %s", t.address.Server)
		return "", nil
	}
	for _, other := range me.Games[1:] {
		t.screen.say("Also unfinished: tictactoe play %s", t.address.GameURL(other))
	}
	t.address.Game = me.Games[0]
	return t.address.Game, nil
}
