package socket

import (
	"bytes"
	"cmp"
	"context"
	"encoding/binary"
	"errors"
	"io"
	"math"
	"net"
	"net/http"
	"sync"
	"sync/atomic"
	"time"
	"unicode/utf8"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/health"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	firstPing    = time.Second
	pingInterval = 15 * time.Second
	readTimeout  = 45 * time.Second // with not even a pong
	writeTimeout = 30 * time.Second // for the client to take one message
	closeTimeout = time.Second      // for the closing handshake
)

// conn carries one session's messages over a WebSocket. Its only lasting
// goroutine is the one that reads.
//
// Its timeouts are deadlines on the connection. A context for each read and write
// would cost more, and a pong could not extend it.
type conn struct {
	ws      *websocket.Conn
	frames  frameConn
	session *hub.Session
	serving context.Context
	opened  time.Time
	pinger  *time.Timer

	ending atomic.Bool
	cause  error // why it ended, once it is closed
	closed sync.WaitGroup
}

var errNotUTF8 = errors.New("a text message is not UTF-8")

// accept completes the handshake, or answers a bad one. The connection ends when serving does.
func accept(serving context.Context, w http.ResponseWriter, r *http.Request, session *hub.Session) (*conn, error) {
	c := &conn{session: session, serving: serving, opened: time.Now()}
	ws, err := websocket.Accept(frameHijacker{w, &c.frames}, r, &websocket.AcceptOptions{
		InsecureSkipVerify: true, // the origin has been checked, with --public-url in mind
		OnPongReceived:     c.ponged,
	})
	if err != nil {
		return nil, err
	}
	ws.SetReadLimit(protocol.MaxCommandBytes)
	c.ws = ws
	return c, nil
}

// run returns why the connection ended, once it has been closed.
func (c *conn) run() error {
	c.closed.Add(1)
	defer context.AfterFunc(c.serving, func() { c.end(nil) })()
	c.pinger = time.AfterFunc(math.MaxInt64, c.ping)
	defer c.pinger.Stop()
	c.pinger.Reset(firstPing) // early, to measure the lag before any clock runs
	c.session.Stream(c)
	c.end(c.read())
	c.closed.Wait()
	return c.cause
}

// end starts to close the connection, the first time that it is called.
func (c *conn) end(cause error) {
	if c.ending.Swap(true) {
		return
	}
	go func() {
		defer c.closed.Done()
		c.cause = cmp.Or(context.Cause(c.serving), cause)
		c.close()
	}()
}

func (c *conn) read() error {
	for {
		c.heard()
		// A read whose context ends would drop the connection with no close frame.
		kind, message, err := c.ws.Reader(context.Background())
		if err == nil {
			err = c.handle(kind, message)
		}
		if err != nil {
			return err
		}
	}
}

func (c *conn) handle(kind websocket.MessageType, message io.Reader) error {
	data := buffers.Get().(*bytes.Buffer)
	defer recycle(data)
	if _, err := data.ReadFrom(message); err != nil {
		return err
	}
	if kind != websocket.MessageText {
		return c.session.Refuse(c.serving, protocol.BadRequest.Errorf("Send JSON in text messages, not binary ones."))
	}
	if !utf8.Valid(data.Bytes()) {
		return errNotUTF8
	}
	return c.session.Handle(c.serving, data.Bytes())
}

func (c *conn) heard() {
	now := time.Now()
	c.session.Heard(now)
	_ = c.frames.SetReadDeadline(now.Add(readTimeout)) // it fails only once reads do
}

// Send implements [delivery.Sink].
func (c *conn) Send(messages [][]byte) (finish func()) {
	mustFlush := c.frames.sendText(messages)
	if !mustFlush {
		return nil
	}
	return func() {
		if err := c.frames.flush(); err != nil {
			c.end(err)
		}
	}
}

// Ping implements [delivery.Sink].
func (c *conn) Ping() {
	c.pinger.Reset(0)
}

// End implements [delivery.Sink].
func (c *conn) End() {
	c.end(net.ErrClosed)
}

// ping sends the time, which the pong repeats. A pong that never comes is for the reader to notice.
func (c *conn) ping() {
	if c.ending.Load() {
		return
	}
	c.pinger.Reset(pingInterval)
	if err := c.frames.sendPing(uint64(time.Since(c.opened))); err != nil {
		c.end(err)
	}
}

func (c *conn) ponged(_ context.Context, payload []byte) {
	c.heard()
	if len(payload) != pingBytes {
		return // a client may send pongs of its own
	}
	if sent, now := binary.BigEndian.Uint64(payload), time.Since(c.opened); sent <= uint64(now) {
		c.session.Pinged(now - time.Duration(sent))
	}
}

// close closes the connection, and so stops the reader and any sender.
func (c *conn) close() {
	forceClose := time.AfterFunc(closeTimeout, func() { _ = c.frames.Conn.Close() })
	defer forceClose.Stop()
	switch {
	case c.session.Replaced():
		closeReplaced(c.ws)
	case errors.Is(c.cause, health.ErrCutOff):
		_ = c.ws.Close(websocket.StatusTryAgainLater, "This node cannot serve just now. Connect again.")
	case c.serving.Err() != nil:
		_ = c.ws.Close(websocket.StatusServiceRestart, "The server is restarting. Connect again.")
	case errors.Is(c.cause, websocket.ErrMessageTooBig):
		// Waiting for the client's reply keeps a reset from overtaking the code.
		_ = c.ws.Close(websocket.StatusMessageTooBig, "A message can be at most 4 KiB.")
	case errors.Is(c.cause, errNotUTF8):
		_ = c.ws.Close(websocket.StatusInvalidFramePayloadData, "A text message must be UTF-8.")
	case errors.Is(c.cause, net.ErrClosed):
		_ = c.ws.Close(websocket.StatusTryAgainLater, "The connection must start afresh. Connect again.")
	default:
		_ = c.ws.CloseNow()
	}
}
