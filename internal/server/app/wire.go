package app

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

	// maxUnsent is past any batch of events. Only pongs that go unread can fill it.
	maxUnsent = 1 << 20

	// The first bytes of whole frames, from RFC 6455.
	textFrame  = 0x81
	closeFrame = 0x88
)

var (
	errUnread = errors.New("the client does not read")
	buffers   = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// wire is the connection under a WebSocket. The library reads from it, and writes
// its control frames. Events are framed here, so that a batch of them takes one
// write, which need not wait.
type wire struct {
	net.Conn
	raw syscall.RawConn // nil if it is not a socket

	mu       sync.Mutex
	unsent   *bytes.Buffer // nil unless a sender is waiting for the client, who then sends this too
	farewell bool          // the close frame has been written
	closing  bool          // the sender is to close the connection
}

// sendText sends what the kernel takes at once. If it reports true, its caller
// must call send for the rest.
func (w *wire) sendText(messages [][]byte) (sender bool) {
	frames := buffers.Get().(*bytes.Buffer)
	defer recycle(frames)
	for _, message := range messages {
		frames.Write(appendHeader(frames.AvailableBuffer(), len(message)))
		frames.Write(message)
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	return !w.farewell && w.offer(frames.Bytes())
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

// Write takes a control frame. It waits for the client only if nobody else does.
func (w *wire) Write(frame []byte) (n int, err error) {
	w.mu.Lock()
	w.farewell = w.farewell || frame[0] == closeFrame
	sender := w.offer(frame)
	if w.unsent != nil && w.unsent.Len() > maxUnsent {
		err = errUnread
	}
	w.mu.Unlock()
	if sender {
		err = w.send()
	}
	return len(frame), err
}

// offer needs the lock, and reports whether its caller must call send.
func (w *wire) offer(frames []byte) (sender bool) {
	if w.unsent == nil {
		if frames = frames[writeAtOnce(w.raw, frames):]; len(frames) == 0 {
			return false
		}
		w.unsent, sender = new(bytes.Buffer), true
	}
	w.unsent.Write(frames)
	return sender
}

// send waits for the client to take all that is unsent.
func (w *wire) send() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for err == nil && w.unsent.Len() > 0 {
		frames := w.unsent
		if w.unsent = new(bytes.Buffer); !w.closing {
			_ = w.SetWriteDeadline(time.Now().Add(stallLimit)) // it fails only once writes do
		}
		w.mu.Unlock()
		_, err = frames.WriteTo(w.Conn)
		w.mu.Lock()
	}
	if w.unsent = nil; w.closing || err != nil { // half a frame may have gone
		_ = w.Conn.Close()
	}
	_ = w.SetWriteDeadline(time.Time{})
	return err
}

// Close gives a sender a moment to finish, since the close frame may be among
// what it has.
func (w *wire) Close() error {
	w.mu.Lock()
	defer w.mu.Unlock()
	if w.closing = true; w.unsent != nil {
		return errors.Join(w.SetReadDeadline(time.Now()), w.SetWriteDeadline(time.Now().Add(drainTime)))
	}
	return w.Conn.Close()
}

func recycle(buffer *bytes.Buffer) {
	buffer.Reset()
	buffers.Put(buffer)
}

// wiring is a response whose connection, once taken over, goes through a wire.
type wiring struct {
	http.ResponseWriter
	wire *wire
}

func (w wiring) Hijack() (net.Conn, *bufio.ReadWriter, error) {
	conn, large, err := http.NewResponseController(w.ResponseWriter).Hijack()
	if err != nil {
		return nil, nil, err
	}
	w.wire.Conn = conn
	if socket, ok := conn.(syscall.Conn); ok {
		w.wire.raw, _ = socket.SyscallConn() // without it, every write waits
	}
	reader := large.Reader // if the client has sent frames already
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, bufferSize)
	}
	return w.wire, bufio.NewReadWriter(reader, bufio.NewWriterSize(w.wire, bufferSize)), nil
}
