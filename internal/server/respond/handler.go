// Package respond has what the pages, the API and the socket share in answering requests.
package respond

import (
	"maps"
	"net/http"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
)

// Handler answers a request, or returns the error for its caller to answer with.
type Handler func(w http.ResponseWriter, r *http.Request) error

// Methods is the handlers of one path. GET also serves HEAD.
type Methods map[string]Handler

// Serve is a [Handler] that calls the one for the request's method.
func (m Methods) Serve(w http.ResponseWriter, r *http.Request) error {
	method := r.Method
	if method == http.MethodHead {
		method = http.MethodGet
	}
	if serve := m[method]; serve != nil {
		return serve(w, r)
	}
	allowed := strings.Join(slices.Sorted(maps.Keys(m)), ", ")
	w.Header().Set("Allow", allowed)
	return WithStatus(http.StatusMethodNotAllowed, protocol.BadRequest.Errorf("This address takes only %s.", allowed))
}
