package socket

import (
	"bufio"
	"bytes"
	"encoding/binary"
	"errors"
	"math"
	"net"
	"net/http"
	"sync"
	"syscall"
	"time"
)

const (
	// bufferSize fits a move or a control frame. net/http's own would add 8 KiB
	// to each connection.
	bufferSize = 128

	// maxUnsent is more than any batch of events. Only pongs that go unread can fill it.
	maxUnsent = 1 << 20

	// The first bytes of whole frames, from RFC 6455.
	textFrame  = 0x81
	closeFrame = 0x88
	pingFrame  = 0x89

	pingBytes = 8
)

var (
	errUnread = errors.New("the client does not read")
	buffers   = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// frameConn is the connection under a WebSocket. The library reads from it, and writes
// its pongs and close frames. Events are framed here, so that a batch of them takes one
// write, which need not wait.
type frameConn struct {
	net.Conn
	raw syscall.RawConn // nil if it is not a socket

	mu        sync.Mutex
	unsent    *bytes.Buffer // nil unless a flush is under way or due, which will send this too
	sentClose bool          // the close frame has been written
	closing   bool          // the flush is to close the connection
}

// sendText sends what the kernel takes at once. If it reports true, its caller
// must call flush for the rest.
func (c *frameConn) sendText(messages [][]byte) (mustFlush bool) {
	frames := buffers.Get().(*bytes.Buffer)
	defer recycle(frames)
	for _, message := range messages {
		frames.Write(appendHeader(frames.AvailableBuffer(), len(message)))
		frames.Write(message)
	}
	c.mu.Lock()
	defer c.mu.Unlock()
	return !c.sentClose && c.writeOrQueue(frames.Bytes())
}

func appendHeader(frame []byte, length int) []byte {
	switch {
	case length < 126:
		return append(frame, textFrame, byte(length))
	case length <= math.MaxUint16:
		return binary.BigEndian.AppendUint16(append(frame, textFrame, 126), uint16(length))
	default:
		return binary.BigEndian.AppendUint64(append(frame, textFrame, 127), uint64(length))
	}
}

// sendPing spares the goroutine, the context and the map with which the library awaits a pong.
func (c *frameConn) sendPing(payload uint64) error {
	_, err := c.Write(binary.BigEndian.AppendUint64([]byte{pingFrame, pingBytes}, payload))
	return err
}

// Write takes a control frame. It waits for the client only if nobody else does.
func (c *frameConn) Write(frame []byte) (n int, err error) {
	c.mu.Lock()
	c.sentClose = c.sentClose || frame[0] == closeFrame
	mustFlush := c.writeOrQueue(frame)
	if c.unsent != nil && c.unsent.Len() > maxUnsent {
		err = errUnread
	}
	c.mu.Unlock()
	if mustFlush {
		err = c.flush()
	}
	return len(frame), err
}

// writeOrQueue writes what it can at once, and queues the rest. The caller holds the lock.
func (c *frameConn) writeOrQueue(frames []byte) (mustFlush bool) {
	if c.unsent == nil {
		frames = frames[writeAtOnce(c.raw, frames):]
		if len(frames) == 0 {
			return false
		}
		c.unsent, mustFlush = new(bytes.Buffer), true
	}
	c.unsent.Write(frames)
	return mustFlush
}

// flush waits for the client to take all that is unsent.
func (c *frameConn) flush() (err error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	for err == nil && c.unsent.Len() > 0 {
		frames := c.unsent
		c.unsent = new(bytes.Buffer)
		if !c.closing {
			_ = c.SetWriteDeadline(time.Now().Add(writeTimeout)) // it fails only once writes do
		}
		c.mu.Unlock()
		_, err = frames.WriteTo(c.Conn)
		c.mu.Lock()
	}
	c.unsent = nil
	if c.closing || err != nil { // half a frame may have gone
		_ = c.Conn.Close()
	}
	_ = c.SetWriteDeadline(time.Time{})
	return err
}

// Close gives a flush a moment to finish, since the close frame may be unsent.
func (c *frameConn) Close() error {
	c.mu.Lock()
	defer c.mu.Unlock()
	c.closing = true
	if c.unsent != nil {
		return errors.Join(c.SetReadDeadline(time.Now()), c.SetWriteDeadline(time.Now().Add(closeTimeout)))
	}
	return c.Conn.Close()
}

func recycle(buffer *bytes.Buffer) {
	buffer.Reset()
	buffers.Put(buffer)
}

// frameHijacker is a response whose connection, once hijacked, goes through a frameConn.
type frameHijacker struct {
	http.ResponseWriter
	frames *frameConn
}

func (h frameHijacker) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(h.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	h.frames.Conn = conn
	if socket, ok := conn.(syscall.Conn); ok {
		h.frames.raw, _ = socket.SyscallConn() // without it, every write waits
	}
	reader := large.Reader // if the client has sent frames already
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, bufferSize)
	}
	return h.frames, bufio.NewReadWriter(reader, bufio.NewWriterSize(h.frames, bufferSize)), nil
}
