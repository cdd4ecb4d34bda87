package protocol

import "errors"

const (
	// ExclusiveHeader in a socket's handshake asks to be the player's only such
	// connection. It is ExclusiveNew at first, and later the value in the server's answer.
	ExclusiveHeader = "Tictactoe-Exclusive"

	// ExclusiveNew is the ExclusiveHeader of a program's first connection.
	ExclusiveNew = "new"

	// CloseReplaced is the close code of an exclusive connection that a newer has replaced.
	CloseReplaced = 4409
)

// ErrReplaced ends a [Conn] that was dialled as Exclusive, once a newer one has been.
var ErrReplaced = errors.New("a newer program has connected as the same player")
