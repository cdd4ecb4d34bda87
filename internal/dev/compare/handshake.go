//go:build linux

package main

import (
	"bytes"
	"cmp"
	"context"
	"fmt"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/cli/load"
)

// handshake waits for a first message with a prefix, and sends any answer. If that
// fails, it closes the socket.
func handshake(ctx context.Context, socket *load.Socket, prefix []byte, kind websocket.MessageType, answer []byte) error {
	defer context.AfterFunc(ctx, socket.Close)()
	message, err := socket.Read()
	switch {
	case err != nil:
	case !bytes.HasPrefix(message, prefix):
		err = unexpected(message)
	case answer != nil:
		err = socket.Write(kind, answer)
	}
	if err != nil {
		socket.Close()
	}
	return cmp.Or(ctx.Err(), err)
}

func unexpected(message []byte) error {
	return fmt.Errorf("the server sent %.1000q", message)
}
