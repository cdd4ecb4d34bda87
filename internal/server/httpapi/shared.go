package httpapi

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

// unchangingAge is how long a body is kept whose key says all that is in it.
const unchangingAge = 10 * time.Minute

// sharedBodies builds each response once for all who want it. A key must hold all
// that its body depends on, including the visitor if bodies differ by visitor.
type sharedBodies struct {
	builders *priority.Builders
	senders  *respond.Senders
	cache    share.Cache[body]
}

// body is an encoded response.
type body []byte

func (b body) Size() int { return cap(b) }

// send answers with the key's body. build must bound its own use of the cores.
func (s *sharedBodies) send(w http.ResponseWriter, r *http.Request, contentType string, key share.Key, build func() (body, error)) error {
	shared, err := s.cache.Get(r.Context(), key, build)
	if err == nil {
		w.Header().Set("Content-Type", contentType)
		s.senders.Send(w, http.StatusOK, shared)
	}
	return err
}

// sendJSON is like send, for a value that is read and encoded in a builder's slot.
func (s *sharedBodies) sendJSON(w http.ResponseWriter, r *http.Request, key share.Key, read func(context.Context) (any, error)) error {
	return s.send(w, r, "application/json", key, func() (body, error) {
		return priority.Build(r.Context(), s.builders, func() (body, error) { return encodeJSON(read(r.Context())) })
	})
}

func encodeJSON(value any, err error) (body, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	return append(encoded, '\n'), err
}
