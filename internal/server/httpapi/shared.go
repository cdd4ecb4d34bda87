package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

// unchangingAge is how long a body is kept whose key says all that is in it.
const unchangingAge = 10 * time.Minute

// body is an encoded response.
type body []byte

func (b body) Size() int { return cap(b) }

// sendShared answers with the key's body, which is built once for all who want it. The
// key must hold all that the body depends on, including the visitor if bodies differ by
// visitor. build must bound its own use of the cores.
func (a *api) sendShared(w http.ResponseWriter, r *http.Request, contentType string, key share.Key, build func() (body, error)) error {
	shared, err := a.bodies.Get(r.Context(), key, build)
	if err == nil {
		w.Header().Set("Content-Type", contentType)
		a.Senders.Send(w, http.StatusOK, shared)
	}
	return err
}

// sendSharedJSON is like sendShared, for a value that is read and encoded in a builder's slot.
func (a *api) sendSharedJSON(w http.ResponseWriter, r *http.Request, key share.Key, read func(context.Context) (any, error)) error {
	return a.sendShared(w, r, "application/json", key, func() (body, error) {
		return priority.Build(r.Context(), a.Builders, func() (body, error) { return encodeJSON(read(r.Context())) })
	})
}

func encodeJSON(value any, err error) (body, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	return append(encoded, '\n'), err
}
