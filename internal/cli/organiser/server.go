package organiser

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"log/slog"
	"path/filepath"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/internal/cli/serve"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/wait"
)

// lingerTime is how long the organiser's own server stays up for a page that is
// watching, which polls the standings more often than that.
const lingerTime = 3 * time.Second

// Server is the server that a tournament is held on.
type Server struct {
	remote.Address
	Lobby       string // as another device would open it, with a final slash
	Token       string // the organiser's
	BotToken    func(ctx context.Context, name string) (string, error)
	ManifestDir string // where the engines' commands are kept
	ResumeFlags string // that find this server again, each after a space
	Own         bool   // it runs in this process
}

// registeredName returns the name under which an engine is to be registered, or "" for its
// own. On a shared server, that one is left for the engine's author to take.
func (s Server) registeredName(name string) string {
	if s.Own {
		return ""
	}
	return fmt.Sprintf("%.23s_%.8s", name, digestOfText(s.Token+" "+name))
}

// RunRemote holds a tournament on a server that is already running.
func RunRemote(ctx context.Context, c console.Streams, plan Plan, address remote.Address) error {
	if err := plan.makeFolders(); err != nil {
		return err
	}
	config, err := remote.ConfigDir()
	if err != nil {
		return err
	}
	token, err := address.OrganiserToken(ctx)
	if err != nil {
		return err
	}
	return run(ctx, c, plan, Server{
		Address: address, Lobby: address.Server + "/", Token: token, BotToken: address.BotToken,
		ManifestDir: filepath.Join(config, "tournaments"), ResumeFlags: " --server " + address.Server,
	})
}

// RunLocal holds a tournament on a server of its own, which outlasts ctx so that
// there is time to stop the tournament. An empty db or addr is the default.
func RunLocal(ctx context.Context, c console.Streams, plan Plan, db, addr string) error {
	if err := plan.makeFolders(); err != nil {
		return err
	}
	listener, err := serve.Listen(ctx, cmp.Or(addr, "127.0.0.1:0"), "--addr")
	if err != nil {
		return err
	}
	ready, ended := make(chan app.Running, 1), make(chan error, 1)
	config := app.Config{
		Listener: listener, Database: cmp.Or(db, "tournaments.db"), Limits: app.DefaultLimits(),
		Log:   slog.New(slog.NewTextHandler(c.Err, &slog.HandlerOptions{Level: slog.LevelWarn})),
		Ready: func(running app.Running) { ready <- running },
	}
	serving, stop := context.WithCancel(context.WithoutCancel(ctx))
	defer stop()
	go func() { ended <- app.Run(serving, config) }()

	var running app.Running
	select {
	case err := <-ended:
		return err
	case running = <-ready:
	}
	server := Server{
		Address: remote.Address{Server: serve.LocalURL(listener)}, Lobby: running.Lobby.URL,
		BotToken: running.Enrol, ManifestDir: config.Database + ".engines", Own: true,
	}
	if db != "" {
		server.ResumeFlags = fmt.Sprintf(" --db %q", db)
	}
	server.Token, err = running.Enrol(ctx, app.Organiser)
	if err == nil {
		err = run(ctx, c, plan, server)
	}
	if time.Since(running.TournamentShown()) < lingerTime {
		wait.Sleep(ctx, lingerTime)
	}
	stop()
	return errors.Join(err, <-ended)
}
