package server

import (
	"bufio"
	"context"
	"errors"
	"net"
	"net/http"
	"strings"
	"sync"
	"time"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	firstPing    = time.Second
	pingInterval = 15 * time.Second
	silenceLimit = 45 * time.Second // with not even a pong
	stallLimit   = 30 * time.Second // for the client to take one message
)

// socket carries one hub client's messages over a WebSocket.
//
// Its timeouts are deadlines on the raw connection. A context for each read and
// write would cost more, and a pong could not extend it.
type socket struct {
	ws     *websocket.Conn
	raw    net.Conn
	client *hub.Client
}

func (s *server) openSocket(w http.ResponseWriter, r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		w.Header().Set("Upgrade", "websocket")
		return withStatus(http.StatusUpgradeRequired, protocol.BadRequest.Errorf(
			"Open this route as a WebSocket. A proxy must pass on the Upgrade and Connection headers."))
	}
	from := s.clientAddress(r)
	if err := s.gate.enter(from); err != nil {
		return err
	}
	defer s.gate.leave(from)

	player, err := s.identify(w, r)
	if err != nil {
		return err
	}
	k := &socket{}
	if k.client, err = s.hub.Connect(r.Context(), player); err != nil {
		return err
	}
	defer k.client.Close()

	k.ws, err = websocket.Accept(hijackRecorder{w, &k.raw}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // checkOrigin has done it, knowing of --public-url
		OnPongReceived:     func(context.Context, []byte) { k.heard() },
	})
	if err != nil {
		s.Log.Debug("bad WebSocket handshake", "error", err) // Accept has answered
		return nil
	}
	k.ws.SetReadLimit(protocol.MaxCommandBytes)
	s.Log.Debug("connected", "player", idOf(player))
	cause := k.run(s.draining)
	s.Log.Debug("disconnected", "player", idOf(player), "cause", cause)
	return nil
}

// run returns why the connection ended, once its goroutines have.
func (k *socket) run(draining context.Context) error {
	ctx, end := context.WithCancelCause(draining)
	var helpers sync.WaitGroup
	helpers.Go(func() { end(k.write(ctx)) })
	helpers.Go(func() {
		k.ping(ctx)
		k.hangUp(draining.Err() != nil, context.Cause(ctx))
	})
	end(k.read(ctx))
	helpers.Wait()
	return context.Cause(ctx)
}

func (k *socket) read(ctx context.Context) error {
	// A read whose context ends drops the connection with no close frame.
	forever := context.WithoutCancel(ctx)
	for {
		k.heard()
		kind, data, err := k.ws.Read(forever)
		switch {
		case err != nil:
		case kind == websocket.MessageText:
			err = k.client.Handle(ctx, data)
		default:
			err = k.client.Refuse(ctx, protocol.BadRequest.Errorf("Send JSON in text messages, not binary ones."))
		}
		if err != nil {
			return err
		}
	}
}

func (k *socket) heard() {
	_ = k.raw.SetReadDeadline(time.Now().Add(silenceLimit)) // it fails only once reads do
}

func (k *socket) write(ctx context.Context) error {
	forever := context.WithoutCancel(ctx)
	for {
		data, err := k.client.Next(ctx)
		if err != nil {
			return err
		}
		_ = k.raw.SetWriteDeadline(time.Now().Add(stallLimit))
		if err := k.ws.Write(forever, websocket.MessageText, data); err != nil {
			return err
		}
		_ = k.raw.SetWriteDeadline(time.Time{}) // or it would catch a later pong
	}
}

// ping runs until ctx ends. The first comes early, to measure the lag before any
// clock runs. A pong that never comes is for the reader to notice.
func (k *socket) ping(ctx context.Context) {
	ticker := time.NewTicker(firstPing)
	defer ticker.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case sent := <-ticker.C:
			ticker.Reset(pingInterval)
			patience, cancel := context.WithTimeout(ctx, pingInterval)
			if k.ws.Ping(patience) == nil {
				k.client.Pinged(time.Since(sent))
			}
			cancel()
		}
	}
}

// hangUp closes the connection, and so stops the reader and the writer.
func (k *socket) hangUp(draining bool, cause error) {
	impatient := time.AfterFunc(drainTime, func() { _ = k.raw.Close() })
	defer impatient.Stop()
	switch {
	case draining:
		_ = k.ws.Close(websocket.StatusServiceRestart, "The server is restarting. Connect again.")
	case errors.Is(cause, websocket.ErrMessageTooBig):
		// Waiting for the client's reply keeps a reset from overtaking the code.
		_ = k.ws.Close(websocket.StatusMessageTooBig, "A message can be at most 4 KiB.")
	case errors.Is(cause, net.ErrClosed):
		_ = k.ws.Close(websocket.StatusTryAgainLater, "The connection must start afresh. Connect again.")
	default:
		_ = k.ws.CloseNow()
	}
}

// hijackRecorder keeps hold of the connection that a WebSocket takes over.
type hijackRecorder struct {
	http.ResponseWriter
	conn *net.Conn
}

func (h hijackRecorder) Hijack() (conn net.Conn, buffers *bufio.ReadWriter, err error) {
	conn, buffers, err = http.NewResponseController(h.ResponseWriter).Hijack()
	*h.conn = conn
	return conn, buffers, err
}
