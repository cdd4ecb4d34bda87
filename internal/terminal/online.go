package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"
	"os"
	"slices"

	"github.com/tictactoe/tictactoe/internal/remote"
	"github.com/tictactoe/tictactoe/protocol"
)

// Online is a game on a server.
type Online struct {
	Address remote.Address
	Name    string           // if set, the player takes this name
	Start   protocol.Command // the Create or Seek to send, if Address has no game
	Fresh   bool             // send it even if it left a game unfinished before
}

// PlayOnline joins, resumes or starts a game, and plays it and its rematches. It
// leaves a game unfinished if the input or ctx ends.
func PlayOnline(ctx context.Context, s *Screen, o Online) error {
	t := &table{screen: s, address: o.Address, start: o.Start}
	token, unfinished, err := t.signIn(ctx, o.Name)
	if err != nil {
		return unlessLeft(ctx, err)
	}
	request, err := protocol.EncodeCommand(o.Start)
	if err != nil {
		return err
	}

	first := o.Start
	switch p := t.profile; {
	case o.Address.Game != "":
		first, t.start, t.profile = &protocol.Join{Game: o.Address.Game}, nil, nil
	case p == nil:
	case !o.Fresh && p.Request == string(request) && slices.Contains(unfinished, p.Game):
		s.say("Back to your unfinished game. To start another instead, add --new.")
		first = &protocol.Watch{Game: p.Game}
	default:
		p.Request = string(request)
	}
	return unlessLeft(ctx, t.run(ctx, token, first))
}

// Watch shows a game until it ends: the one in the address, or else the newest
// live one. It needs no token and reads no input.
func Watch(ctx context.Context, s *Screen, address remote.Address) error {
	var live struct{ Games []protocol.State }
	if err := address.Call(ctx, http.MethodGet, "/v1/games?limit=1", "", nil, &live); err != nil {
		return unlessLeft(ctx, err)
	}
	if address.Game == "" {
		if len(live.Games) == 0 {
			return fmt.Errorf("no public game is being played on %s; give a game's URL", address.Server)
		}
		address.Game = live.Games[0].Game
	}
	t := &table{screen: s, address: address}
	return unlessLeft(ctx, t.run(ctx, "", &protocol.Watch{Game: address.Game}))
}

func unlessLeft(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, errLeft) || errors.Is(err, errForfeit) || ctx.Err() != nil {
		return nil
	}
	return errors.New(harmless(err.Error()))
}

// signIn finds the player's token, or makes a player and keeps theirs. A token
// in the environment is used as it is, and nothing is kept.
func (t *table) signIn(ctx context.Context, name string) (token string, unfinished []string, err error) {
	if token = os.Getenv("TICTACTOE_TOKEN"); token == "" {
		if t.profile, err = remote.LoadProfile(t.address); err != nil {
			return "", nil, err
		}
		token = t.profile.Token
	}

	var me protocol.Welcome
	err = t.address.Call(ctx, http.MethodGet, "/v1/me", token, nil, &me)
	if refusal, ok := errors.AsType[*protocol.Error](err); ok && refusal.Code == protocol.Unauthorized && t.profile != nil {
		t.screen.say("This server no longer knows you, so you start as a new player.")
		err = nil
	}
	switch {
	case err != nil:
	case me.Player == nil && t.profile != nil:
		token, err = t.signUp(ctx, name)
	case name != "":
		err = t.address.Call(ctx, http.MethodPatch, "/v1/me", token, map[string]string{"name": name}, &me)
	}
	return token, me.Games, err
}

func (t *table) signUp(ctx context.Context, name string) (token string, err error) {
	if name == "" {
		if name, err = askName(ctx, t.screen, "What is your name?", "Guest"); err != nil {
			return "", err
		}
	}
	var made struct{ Token string }
	if err := t.address.Call(ctx, http.MethodPost, "/v1/players", "", map[string]string{"name": name}, &made); err != nil {
		return "", err
	}
	t.profile.Token = made.Token
	return made.Token, t.profile.Save()
}
