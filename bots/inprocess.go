package bots

import (
	"context"

	"github.com/tictactoe/tictactoe/protocol"
)

// Endpoint is a server's end of a connection, which takes and gives encoded
// messages just as it would for a socket.
type Endpoint interface {
	Handle(ctx context.Context, command []byte) error
	Next(ctx context.Context) (event []byte, err error)
	Close()
}

// InProcess adapts an endpoint of a server in the same process, so that a bot
// joins its rooms as a regular client, without a socket.
func InProcess(server Endpoint) protocol.Conn {
	return inProcess{server}
}

type inProcess struct {
	server Endpoint
}

func (c inProcess) Send(ctx context.Context, command protocol.Command) error {
	data, err := protocol.EncodeCommand(command)
	if err != nil {
		return err
	}
	return c.server.Handle(ctx, data)
}

func (c inProcess) Receive(ctx context.Context) (protocol.Event, error) {
	for {
		data, err := c.server.Next(ctx)
		if err != nil {
			return nil, err
		}
		if event, err := protocol.DecodeEvent(data); event != nil || err != nil {
			return event, err
		}
	}
}

func (c inProcess) Close() error {
	c.server.Close()
	return nil
}
