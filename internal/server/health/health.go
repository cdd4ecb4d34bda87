// Package health knows whether the server can serve, and closes its sockets when it cannot.
package health

import (
	"context"
	"sync"

	"github.com/tictactoe/tictactoe/protocol"
)

// The reasons why a server takes no new sockets.
var (
	ErrDraining = &protocol.Error{
		Code: protocol.Unavailable, Message: "The server is restarting. Try again in a moment.", RetryMs: 1000,
	}
	ErrCutOff = &protocol.Error{
		Code: protocol.Unavailable, Message: "This node cannot reach PostgreSQL or NATS. Try again in a moment.", RetryMs: 1000,
	}
)

// Status is whether one server can serve. Its methods may be called concurrently.
type Status struct {
	running   context.Context
	nodeReady func() error

	mu           sync.Mutex
	sockets      context.Context // of those opened since the last ShedSockets
	closeSockets context.CancelCauseFunc
}

// New returns the status of a server that drains when running ends.
func New(running context.Context, nodeReady func() error) *Status {
	s := &Status{running: running, nodeReady: nodeReady}
	s.sockets, s.closeSockets = context.WithCancelCause(running)
	return s
}

// Check returns ErrDraining, ErrCutOff or nil.
func (s *Status) Check() error {
	if s.running.Err() != nil {
		return ErrDraining
	}
	if s.nodeReady() != nil {
		return ErrCutOff
	}
	return nil
}

// SocketContext returns a context that ends when a socket opened now must be closed.
func (s *Status) SocketContext() context.Context {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.sockets
}

// ShedSockets ends the open sockets with ErrCutOff, so that their clients find another node.
func (s *Status) ShedSockets() {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.closeSockets(ErrCutOff)
	s.sockets, s.closeSockets = context.WithCancelCause(s.running)
}
