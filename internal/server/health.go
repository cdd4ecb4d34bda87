package server

import (
	"context"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// readyPatience is how long /readyz waits behind a commit that hangs.
const readyPatience = 3 * time.Second

var errDraining = &protocol.Error{
	Code: protocol.Unavailable, Message: "The server is restarting. Try again in a moment.", RetryMs: 1000,
}

var errCutOff = &protocol.Error{
	Code: protocol.Unavailable, Message: "This node cannot reach PostgreSQL or NATS. Try again in a moment.", RetryMs: 1000,
}

func (s *server) alive(w http.ResponseWriter, _ *http.Request) error {
	writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
	return nil
}

func (s *server) ready(w http.ResponseWriter, r *http.Request) error {
	if s.draining.Err() != nil {
		return errDraining
	}
	if s.node != nil && s.node.Ready() != nil {
		return errCutOff
	}
	ctx, cancel := context.WithTimeout(r.Context(), readyPatience)
	defer cancel()
	if err := s.store.Ready(ctx); err != nil {
		return err
	}
	return s.alive(w, r)
}

// admitSocket returns a context that ends when a new socket must be closed.
func (s *server) admitSocket() (context.Context, error) {
	if s.node != nil && s.node.Ready() != nil {
		return nil, errCutOff
	}
	return s.draining, nil
}
