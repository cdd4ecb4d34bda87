package terminal

import (
	"context"
	"errors"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/cli/console"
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

// PlayOnline joins, resumes or starts a game, and plays it and its rematches, or else
// the games of a tournament. It leaves a game unfinished if the input or ctx ends.
func PlayOnline(ctx context.Context, s *Screen, o Online) error {
	l := &login{screen: s, address: o.Address}
	if l.address.Code != "" {
		game, err := l.redeemCode(ctx)
		if game == "" || err != nil {
			return unlessLeft(ctx, err)
		}
	}
	token, err := l.signIn(ctx, o.Name)
	if errors.Is(err, errForfeit) {
		s.say(noGame)
		return nil
	}
	if err != nil {
		return unlessLeft(ctx, err)
	}

	if l.address.Tournament != "" {
		return unlessLeft(ctx, playTournament(ctx, l, token))
	}
	game := &session{view: view{screen: s}, login: l}
	if l.address.Game != "" {
		return unlessLeft(ctx, game.run(ctx, token, &protocol.Join{Game: l.address.Game}))
	}
	game.start = o.Start
	first, err := l.resume(ctx, o.Start, o.Fresh)
	if err == nil {
		err = game.run(ctx, token, first)
	}
	return unlessLeft(ctx, err)
}

// Watch shows a game until it ends: the one in the address, or else the newest
// live one of its tournament or server. It needs no token and reads no input.
func Watch(ctx context.Context, s *Screen, address remote.Address) error {
	var live struct{ Games []protocol.State }
	route := "/v1/games?limit=1"
	if address.Tournament != "" {
		route += "&live=true&tournament=" + address.Tournament
	}
	if err := address.Call(ctx, http.MethodGet, route, "", nil, &live); err != nil {
		return unlessLeft(ctx, err)
	}
	if address.Game == "" {
		if len(live.Games) == 0 && address.Tournament != "" {
			return errors.New("no game of that tournament is being played")
		}
		if len(live.Games) == 0 {
			return fmt.Errorf("no public game is being played on %s; give a game's URL", address.Server)
		}
		address.Game = live.Games[0].Game
	}
	game := &session{view: view{screen: s}, login: &login{address: address}}
	return unlessLeft(ctx, game.run(ctx, "", &protocol.Watch{Game: address.Game}))
}

func unlessLeft(ctx context.Context, err error) error {
	if err == nil || errors.Is(err, errLeft) || ctx.Err() != nil {
		return nil
	}
	return errors.New(console.StripControls(err.Error()))
}
