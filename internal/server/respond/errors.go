package respond

import (
	"cmp"
	"errors"
	"log/slog"
	"net/http"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

// ErrBanned is what a banned player is told.
var ErrBanned = protocol.NotAllowed.Errorf("You are banned from this server. Only its operator can lift that.")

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

// WithStatus returns a refusal that is sent with another status than its code has.
func WithStatus(status int, refusal *protocol.Error) error {
	return statusError{status, refusal}
}

func (e statusError) Error() string { return e.refusal.Message }
func (e statusError) Unwrap() error { return e.refusal }

// Errors turns handlers' errors into refusals.
type Errors struct {
	Log   *slog.Logger
	Count func(protocol.Code)
}

// ToRefusal returns the status and the body for an error, and sets their headers.
// An error that is not a refusal is the store's: it is logged, and not shown.
func (e Errors) ToRefusal(w http.ResponseWriter, r *http.Request, err error) (status int, refusal *protocol.Error) {
	if errors.Is(err, account.ErrBanned) {
		err = ErrBanned
	}
	if errors.Is(err, store.ErrBadCursor) {
		err = protocol.BadRequest.Errorf("The list has no such page. Check that the link is complete.").
			WithHint(`"next" must be the "next" of the page before, or left out.`)
	}
	refusal, ok := errors.AsType[*protocol.Error](err)
	if !ok {
		refusal = game.Unavailable()
		if r.Context().Err() == nil {
			e.Log.Warn("the store failed a request", "route", r.Pattern, "error", err)
		}
	}
	e.Count(refusal.Code)
	if refusal.RetryMs > 0 {
		w.Header().Set("Retry-After", strconv.Itoa((refusal.RetryMs+999)/1000))
	}
	if refusal.Code == protocol.Unauthorized {
		w.Header().Set("WWW-Authenticate", "Bearer")
	}
	special, _ := errors.AsType[statusError](err)
	return cmp.Or(special.status, statusOfCode[refusal.Code], http.StatusBadRequest), refusal
}
