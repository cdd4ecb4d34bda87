package socket

import (
	"net/http"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/protocol"
)

// Ladder takes the bots whose handshakes ask for it.
type Ladder interface {
	Enter(bot protocol.Player, entry protocol.Ladder) (leave func(), err error)
}

// enterLadder puts a session's bot on the ladder until leave, if its request asks for that.
func (h Handler) enterLadder(r *http.Request, session *hub.Session) (leave func(), err error) {
	entry, err := protocol.ReadLadder(r.Header)
	if err != nil || entry == nil {
		return func() {}, err
	}
	return h.Ladder.Enter(session.Player(), *entry)
}
