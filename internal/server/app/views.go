package app

import (
	"context"
	"encoding/json"
	"net/http"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
)

// views is what the readers of pages and routes share. The zero value is ready to use.
//
// The name of a shared value must hold all that the value depends on, the
// visitor included if it is not the same for everyone.
type views struct {
	builders builders
	senders  senders

	// The big screen has a meter of its own, so that it stays live for a crowd in its room.
	pageCrowd, bigScreenCrowd crowdMeter

	bodies    share.Cache[body]
	gameLists share.Cache[gameList]
	liveParts share.Cache[*livePart]
	revisions share.Cache[revision]
}

// body is an encoded response.
type body []byte

func (b body) Size() int { return cap(b) }

// unchangingAge is how long a body is kept whose name says all that is in it.
const unchangingAge = 10 * time.Minute

// playRoutes are the GET routes that players and load balancers wait for.
var playRoutes = map[string]bool{"/v1/ws": true, "/v1/me": true, "/readyz": true}

// prioritise keeps a request that only looks from the connections that play needs.
func prioritise(r *http.Request) *http.Request {
	if r.Method != http.MethodGet && r.Method != http.MethodHead || playRoutes[r.Pattern] {
		return r
	}
	return r.WithContext(store.LowPriority(r.Context()))
}

// sendShared answers with a body that is built once for all who want it.
func (s *server) sendShared(w http.ResponseWriter, r *http.Request, contentType string, key share.Key, build func() (body, error)) error {
	shared, err := s.views.bodies.Get(r.Context(), key, build)
	if err == nil {
		w.Header().Set("Content-Type", contentType)
		s.views.senders.send(w, http.StatusOK, shared)
	}
	return err
}

// sendSharedJSON is like sendShared, for a value that a builder reads and encodes.
func (s *server) sendSharedJSON(w http.ResponseWriter, r *http.Request, key share.Key, read func(context.Context) (any, error)) error {
	return s.sendShared(w, r, "application/json", key, func() (body, error) {
		return withBuilder(r.Context(), &s.views.builders, func() (body, error) { return encodeJSON(read(r.Context())) })
	})
}

func encodeJSON(value any, err error) (body, error) {
	if err != nil {
		return nil, err
	}
	encoded, err := json.Marshal(value)
	return append(encoded, '\n'), err
}
