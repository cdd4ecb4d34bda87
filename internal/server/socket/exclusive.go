package socket

import (
	"net/http"
	"strconv"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/protocol"
)

// claim makes the claim that a request asks for, if any. It is [protocol.ErrReplaced] if
// there is a later one. The answer's header is what the client sends when it reconnects.
func claim(w http.ResponseWriter, r *http.Request, session *hub.Session) error {
	text := r.Header.Get(protocol.ExclusiveHeader)
	if text == "" || session.Player().ID == "" {
		return nil
	}
	since, err := strconv.ParseInt(text, 10, 64)
	if text == protocol.ExclusiveNew {
		since, err = time.Now().UnixMicro(), nil
	}
	if err != nil {
		return protocol.BadRequest.Errorf("%s must be %q, or the value that the server gave.", protocol.ExclusiveHeader, protocol.ExclusiveNew)
	}
	w.Header().Set(protocol.ExclusiveHeader, strconv.FormatInt(since, 10))
	session.Claim(r.Context(), since)
	if session.Replaced() {
		return protocol.ErrReplaced
	}
	return nil
}

func closeReplaced(ws *websocket.Conn) {
	_ = ws.Close(protocol.CloseReplaced, "A newer program has connected as this player. Do not connect again.")
}
