package app

import (
	"context"
	"errors"
	"log/slog"
	"net"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/limiter"
)

// shutdownTimeout is how long a request has left at shutdown.
const shutdownTimeout = time.Second

// idleTimeout outlasts a proxy's keep-alive: 60 s in nginx, 90 s in cloudflared and
// 120 s in Caddy. Otherwise a request could be sent just as we close.
const idleTimeout = 150 * time.Second

// serveHTTP serves until ctx ends.
func serveHTTP(ctx context.Context, listener net.Listener, handler http.Handler, limits limiter.Connections, log *slog.Logger) error {
	web := &http.Server{
		Handler:           handler,
		ReadHeaderTimeout: 10 * time.Second,
		ReadTimeout:       20 * time.Second, // short of WriteTimeout, or a slow body would get no answer
		WriteTimeout:      30 * time.Second,
		IdleTimeout:       idleTimeout,
		MaxHeaderBytes:    32 << 10,
		ConnState:         limiter.HTTPConns(limits),
		ErrorLog:          slog.NewLogLogger(log.Handler(), slog.LevelWarn),
	}
	failed := make(chan error, 1)
	go func() { failed <- web.Serve(listener) }()
	select {
	case err := <-failed:
		return errors.Join(err, web.Close())
	case <-ctx.Done():
	}

	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), shutdownTimeout)
	defer cancel()
	if err := web.Shutdown(ctx); err != nil {
		_ = web.Close() // its error would be that the listener is closed already
	}
	<-failed
	return nil
}
