// Package protocol is the messages between a tictactoe server and its clients, and
// a client that sends and receives them.
//
// A client sends a [Command] and receives an [Event], over a [Conn]. [Dial]
// gives a Conn that outlasts dropped connections and server restarts. The same
// messages are described for other languages in docs/protocol.md.
package protocol
