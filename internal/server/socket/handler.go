// Package socket carries the hub's sessions over WebSockets.
package socket

import (
	"errors"
	"log/slog"
	"net/http"
	"strings"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/limiter"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/protocol"
)

const statusBanned websocket.StatusCode = 4403

// Handler opens WebSockets. Its caller must have checked the request's origin.
type Handler struct {
	Sessions *identity.Sessions
	Limiter  *limiter.Sockets
	Health   *health.Status
	Ladder   Ladder
	Log      *slog.Logger
}

// Serve is a [respond.Handler]. The socket goes on after it returns.
func (h Handler) Serve(w http.ResponseWriter, r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		w.Header().Set("Upgrade", "websocket")
		return respond.WithStatus(http.StatusUpgradeRequired, protocol.BadRequest.Errorf(
			"Open this route as a WebSocket. A proxy must pass on the Upgrade and Connection headers."))
	}
	serving := h.Health.SocketContext()
	if err := h.Health.Check(); err != nil {
		return err
	}
	release, err := h.Limiter.Acquire(r)
	if err != nil {
		return err
	}
	session, err := h.Sessions.Open(r)
	if err != nil {
		defer release()
		return refuse(w, r, err)
	}
	leaveLadder, err := h.enterLadder(r, session) // before the claim, so that a refusal replaces nobody
	if err != nil {
		session.Close()
		release()
		return err
	}
	end := func() {
		session.Close()
		leaveLadder() // after, or the bot would seem to be connected without the ladder
		release()
	}
	if err := claim(w, r, session); err != nil {
		defer end()
		return refuse(w, r, err)
	}
	c, err := accept(serving, w, r, session)
	if err != nil {
		end()
		h.Log.Debug("bad WebSocket handshake", "error", err)
		return nil // accept has answered
	}
	h.Log.Debug("connected", "player", session.Player().ID)
	go func() { // so that net/http frees the request, and its buffers and stack
		defer end()
		h.Log.Debug("disconnected", "cause", c.run())
	}()
	return nil
}

// refuse returns err, except that it uses a close code for a client that was replaced,
// and for a browser's ban, since a page cannot learn why a handshake failed.
func refuse(w http.ResponseWriter, r *http.Request, err error) error {
	_, bearer := identity.BearerToken(r)
	replaced := errors.Is(err, protocol.ErrReplaced)
	if !replaced && (bearer || !errors.Is(err, account.ErrBanned)) {
		return err
	}
	ws, err := websocket.Accept(w, r, &websocket.AcceptOptions{InsecureSkipVerify: true})
	if err == nil && replaced {
		closeReplaced(ws)
	} else if err == nil {
		_ = ws.Close(statusBanned, respond.ErrBanned.Message)
	}
	return nil
}
