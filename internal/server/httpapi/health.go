package httpapi

import (
	"context"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/store"
)

// readyTimeout is how long /readyz waits behind a commit that hangs.
const readyTimeout = 3 * time.Second

func alive(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}

type readiness struct {
	store  *store.Store
	health *health.Status
}

func (h readiness) get(w http.ResponseWriter, r *http.Request) error {
	if err := h.health.Check(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := h.store.Ready(ctx); err != nil {
		return err
	}
	return alive(w, r)
}
