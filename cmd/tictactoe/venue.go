package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/organiser"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/server/app"
)

// lastLook is how long a server stays for a page that is watching, which asks for
// the standings more often than that.
const lastLook = 3 * time.Second

// venueFlags choose the server of a tournament.
type venueFlags struct {
	Server      gameAddress   `placeholder:"URL" help:"On this server, with the bots connected there, rather than on one of its own."`
	DB          string        `name:"db" placeholder:"tournaments.db" help:"Its own server's database."`
	Addr        listenAddress `placeholder:"ADDR" help:"Where its own server listens. By default, a free port on loopback."`
	KeepServing bool          `help:"Keep its own server up after the last game, until Ctrl-C."`
}

// withVenue calls hold with a server that outlasts ctx, so that there is time
// to stop the tournament.
func (f venueFlags) withVenue(ctx context.Context, c console, hold func(organiser.Venue) error) error {
	if f.Server.Server == "" {
		return f.withOwnServer(ctx, c, hold)
	}
	config, err := os.UserConfigDir()
	if err != nil {
		return fmt.Errorf("there is nowhere to keep your token: %w", err)
	}
	token, err := f.Server.OrganiserToken(ctx)
	if err != nil {
		return err
	}
	return hold(organiser.Venue{
		Address: f.Server.Address, Lobby: f.Server.Server + "/", Token: token, BotToken: f.Server.BotToken,
		Notes: filepath.Join(config, "tictactoe", "tournaments"),
	})
}

func (f venueFlags) withOwnServer(ctx context.Context, c console, hold func(organiser.Venue) error) (err error) {
	ready, ended := make(chan app.Running, 1), make(chan error, 1)
	config := app.Config{
		Database: cmp.Or(f.DB, "tournaments.db"), Limits: app.DefaultLimits(),
		Log:   slog.New(slog.NewTextHandler(c.err, &slog.HandlerOptions{Level: slog.LevelWarn})),
		Ready: func(running app.Running) { ready <- running },
	}
	if config.Listener, err = listen(ctx, cmp.Or(f.Addr, "127.0.0.1:0"), "--addr"); err != nil {
		return err
	}
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	go func() { ended <- app.Run(serving, config) }()

	select {
	case err := <-ended:
		return err
	case running := <-ready:
		venue := organiser.Venue{
			Address: remote.Address{Server: localURL(config.Listener)}, Lobby: running.Lobby.URL,
			BotToken: running.Enrol, Notes: config.Database + ".engines", Own: true,
		}
		if venue.Token, err = running.Enrol(ctx, app.Organiser); err == nil {
			err = hold(venue)
		}
		if time.Since(running.TournamentShown()) < lastLook {
			select {
			case <-ctx.Done():
			case <-time.After(lastLook):
			}
		}
		stop()
		if failure := <-ended; failure != nil {
			return errors.Join(err, failure)
		}
		return err
	}
}

// again returns the flags that find the same server, each after a space.
func (f venueFlags) again() string {
	switch {
	case f.Server.Server != "":
		return " --server " + f.Server.Server
	case f.DB != "":
		return fmt.Sprintf(" --db %q", f.DB)
	}
	return ""
}
