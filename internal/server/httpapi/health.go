package httpapi

import (
	"context"
	"net/http"
	"time"
)

// readyTimeout is how long /readyz waits behind a commit that hangs.
const readyTimeout = 3 * time.Second

func alive(w http.ResponseWriter, _ *http.Request) error {
	return writeJSON(w, http.StatusOK, map[string]string{"status": "ok"})
}

func (a *api) ready(w http.ResponseWriter, r *http.Request) error {
	if err := a.Health.Check(); err != nil {
		return err
	}
	ctx, cancel := context.WithTimeout(r.Context(), readyTimeout)
	defer cancel()
	if err := a.Store.Ready(ctx); err != nil {
		return err
	}
	return alive(w, r)
}
