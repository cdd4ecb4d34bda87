package app

import (
	"context"
	"net/http"
	"sync"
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
	return s.admission.current(s.draining), nil
}

// admission lets a node close the sockets that it has, so that their clients find another.
type admission struct {
	mu     sync.Mutex
	ctx    context.Context // of the sockets since the last shed, or nil
	cancel context.CancelCauseFunc
}

func (a *admission) current(parent context.Context) context.Context {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ctx == nil {
		a.ctx, a.cancel = context.WithCancelCause(parent)
	}
	return a.ctx
}

func (a *admission) shed() {
	a.mu.Lock()
	defer a.mu.Unlock()
	if a.ctx != nil {
		a.cancel(errCutOff)
		a.ctx = nil
	}
}
