package app

import (
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"net/http"
	"strconv"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const maxBodyBytes = 64 << 10

var statusOfCode = map[protocol.Code]int{
	protocol.Unauthorized: http.StatusUnauthorized,
	protocol.NotFound:     http.StatusNotFound,
	protocol.NameTaken:    http.StatusConflict,
	protocol.NotAllowed:   http.StatusForbidden,
	protocol.Limited:      http.StatusTooManyRequests,
	protocol.Unavailable:  http.StatusServiceUnavailable,
}

// statusError is a refusal whose HTTP status does not follow from its code.
type statusError struct {
	status  int
	refusal *protocol.Error
}

func withStatus(status int, refusal *protocol.Error) error {
	return statusError{status, refusal}
}

func (e statusError) Error() string { return e.refusal.Message }
func (e statusError) Unwrap() error { return e.refusal }

// api serves a route whose errors are JSON.
func (s *server) api(serve handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Cache-Control", "no-store")
		answered, err := s.checkOrigin(w, r)
		if !answered && err == nil {
			err = serve(w, prioritise(r))
		}
		if err != nil {
			status, refusal := s.refuse(w, r, err)
			writeJSON(w, status, refusal)
		}
	})
}

// refuse decides how to answer an error, and sets the headers that go with it.
// Anything but a refusal is the store's failure, and is kept from the client.
func (s *server) refuse(w http.ResponseWriter, r *http.Request, err error) (status int, refusal *protocol.Error) {
	if errors.Is(err, account.ErrBanned) {
		err = errBanned
	}
	if errors.Is(err, store.ErrBadCursor) {
		err = errBadCursor
	}
	refusal, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		refusal = game.Unavailable()
		if r.Context().Err() == nil {
			s.Log.Warn("the store failed a request", "route", r.Pattern, "error", err)
		}
	}
	s.metrics.Refused(refusal.Code)
	if refusal.RetryMs > 0 {
		w.Header().Set("Retry-After", strconv.Itoa((refusal.RetryMs+999)/1000))
	}
	if refusal.Code == protocol.Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	special, _ := errors.AsType[statusError](err)
	return cmp.Or(special.status, statusOfCode[refusal.Code], http.StatusBadRequest), refusal
}

func writeJSON(w http.ResponseWriter, status int, body any) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	_ = json.NewEncoder(w).Encode(body) // it fails only if the client has gone
}

func readBody(w http.ResponseWriter, r *http.Request) ([]byte, error) {
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBodyBytes))
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		return nil, withStatus(http.StatusRequestEntityTooLarge,
			protocol.BadRequest.Errorf("A request's body can be at most %d KiB.", maxBodyBytes>>10))
	}
	if err != nil {
		return nil, protocol.BadRequest.Errorf("The request's body did not arrive whole. Send it again.")
	}
	return body, nil
}

// readJSON refuses a body that does not fit into, showing an example that does.
func readJSON(w http.ResponseWriter, r *http.Request, into any, example string) error {
	body, err := readBody(w, r)
	if err == nil && (!utf8.Valid(body) || json.Unmarshal(body, into) != nil) {
		return protocol.BadRequest.Errorf("The body must be a JSON object in UTF-8, such as %s.", example)
	}
	return err
}
