package app

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	firstPing    = time.Second
	pingInterval = 15 * time.Second
	silenceLimit = 45 * time.Second // with not even a pong
	stallLimit   = 30 * time.Second // for the client to take one message
)

// socket carries one hub client's messages over a WebSocket. Its only lasting
// goroutine is the one that reads.
//
// Its timeouts are deadlines on the wire. A context for each read and write
// would cost more, and a pong could not extend it.
type socket struct {
	ws     *websocket.Conn
	wire   wire
	client *hub.Session
	player string // an id, or "" for a spectator
	end    context.CancelCauseFunc
	pinger *time.Timer
}

var errNotUTF8 = errors.New("a text message is not UTF-8")

func (s *server) openSocket(w http.ResponseWriter, r *http.Request) error {
	if !strings.EqualFold(r.Header.Get("Upgrade"), "websocket") {
		w.Header().Set("Upgrade", "websocket")
		return withStatus(http.StatusUpgradeRequired, protocol.BadRequest.Errorf(
			"Open this route as a WebSocket. A proxy must pass on the Upgrade and Connection headers."))
	}
	serving, err := s.admitSocket()
	if err != nil {
		return err
	}
	from := s.clientAddress(r)
	if err := s.gate.enter(from); err != nil {
		return err
	}
	k, err := s.accept(w, r)
	if k == nil {
		s.gate.leave(from)
		return err
	}
	go func() { // so that net/http lets go of the request, and its buffers and stack
		defer s.gate.leave(from)
		defer s.disconnect(k.client, k.player)
		s.Log.Debug("disconnected", "cause", k.run(serving))
	}()
	return nil
}

// accept returns neither if it has answered a bad handshake, or a banned browser.
func (s *server) accept(w http.ResponseWriter, r *http.Request) (*socket, error) {
	client, player, err := s.connect(w, r)
	if _, bearer := bearerToken(r); errors.Is(err, account.ErrBanned) && !bearer {
		turnAway(w, r)
		return nil, nil
	}
	if err != nil {
		return nil, err
	}
	k := &socket{client: client, player: idOf(player)}
	k.ws, err = websocket.Accept(wiring{w, &k.wire}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // checkOrigin has done it, knowing of --public-url
		OnPongReceived:     func(context.Context, []byte) { k.heard() },
	})
	if err != nil {
		s.disconnect(client, k.player)
		s.Log.Debug("bad WebSocket handshake", "error", err)
		return nil, nil
	}
	k.ws.SetReadLimit(protocol.MaxCommandBytes)
	s.Log.Debug("connected", "player", k.player)
	return k, nil
}

// run returns why the connection ended, once it has been closed.
// It ends when serving does.
func (k *socket) run(serving context.Context) error {
	ctx, end := context.WithCancelCause(serving)
	k.end = end
	hungUp := make(chan struct{})
	context.AfterFunc(ctx, func() {
		defer close(hungUp)
		k.hangUp(serving.Err() != nil, context.Cause(ctx))
	})
	k.pinger = k.keepPinging(ctx)
	defer k.pinger.Stop()
	k.client.Stream(k)
	end(k.read(ctx))
	<-hungUp
	return context.Cause(ctx)
}

func (k *socket) read(ctx context.Context) (err error) {
	for err == nil {
		k.heard()
		var kind websocket.MessageType
		var message io.Reader
		// A read whose context ends would drop the connection with no close frame.
		if kind, message, err = k.ws.Reader(context.Background()); err == nil {
			err = k.take(ctx, kind, message)
		}
	}
	return err
}

func (k *socket) take(ctx context.Context, kind websocket.MessageType, message io.Reader) error {
	data := buffers.Get().(*bytes.Buffer)
	defer recycle(data)
	if _, err := data.ReadFrom(message); err != nil {
		return err
	}
	if kind != websocket.MessageText {
		return k.client.Refuse(ctx, protocol.BadRequest.Errorf("Send JSON in text messages, not binary ones."))
	}
	if !utf8.Valid(data.Bytes()) {
		return errNotUTF8
	}
	return k.client.Handle(ctx, data.Bytes())
}

func (k *socket) heard() {
	now := time.Now()
	k.client.Heard(now)
	_ = k.wire.SetReadDeadline(now.Add(silenceLimit)) // it fails only once reads do
}

// Send implements [delivery.Sink].
func (k *socket) Send(messages [][]byte) (finish func()) {
	if !k.wire.sendText(messages) {
		return nil
	}
	return func() {
		if err := k.wire.send(); err != nil {
			k.end(err)
		}
	}
}

// Ping implements [delivery.Sink].
func (k *socket) Ping() {
	k.pinger.Reset(0)
}

// End implements [delivery.Sink].
func (k *socket) End() {
	k.end(net.ErrClosed)
}

// keepPinging sends the first ping early, to measure the lag before any clock
// runs. A pong that never comes is for the reader to notice.
func (k *socket) keepPinging(ctx context.Context) (timer *time.Timer) {
	timer = time.AfterFunc(math.MaxInt64, func() {
		if ctx.Err() != nil {
			return
		}
		timer.Reset(pingInterval)
		sent := time.Now()
		patience, cancel := context.WithTimeout(ctx, pingInterval)
		defer cancel()
		if k.ws.Ping(patience) == nil {
			k.client.Pinged(time.Since(sent))
		}
	})
	timer.Reset(firstPing)
	return timer
}

// hangUp closes the connection, and so stops the reader and any sender.
func (k *socket) hangUp(draining bool, cause error) {
	impatient := time.AfterFunc(drainTime, func() { _ = k.wire.Conn.Close() })
	defer impatient.Stop()
	switch {
	case errors.Is(cause, errCutOff):
		_ = k.ws.Close(websocket.StatusTryAgainLater, "This node cannot serve just now. Connect again.")
	case draining:
		_ = k.ws.Close(websocket.StatusServiceRestart, "The server is restarting. Connect again.")
	case errors.Is(cause, websocket.ErrMessageTooBig):
		// Waiting for the client's reply keeps a reset from overtaking the code.
		_ = k.ws.Close(websocket.StatusMessageTooBig, "A message can be at most 4 KiB.")
	case errors.Is(cause, errNotUTF8):
		_ = k.ws.Close(websocket.StatusInvalidFramePayloadData, "A text message must be UTF-8.")
	case errors.Is(cause, net.ErrClosed):
		_ = k.ws.Close(websocket.StatusTryAgainLater, "The connection must start afresh. Connect again.")
	default:
		_ = k.ws.CloseNow()
	}
}
