package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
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
	if o.Address.Code != "" {
		if game, err := t.takeUp(ctx); game == "" || err != nil {
			return unlessLeft(ctx, err)
		}
		o.Address = t.address
	}
	token, err := t.signIn(ctx, o.Name)
	if errors.Is(err, errForfeit) {
		s.say(noGame)
		return nil
	}
	if err != nil {
		return unlessLeft(ctx, err)
	}

	var first protocol.Command
	if o.Address.Game != "" {
		first, t.start = &protocol.Join{Game: o.Address.Game}, nil
	} else if first, err = t.resume(ctx, o.Fresh); err != nil {
		return unlessLeft(ctx, err)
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
	if err == nil || errors.Is(err, errLeft) || ctx.Err() != nil {
		return nil
	}
	return errors.New(Harmless(err.Error()))
}
