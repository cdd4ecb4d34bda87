package server

import (
	"bufio"
	"bytes"
	"errors"
	"net"
	"net/http"
	"sync"
	"time"
)

const (
	// bufferSize fits a move or a turn. net/http's own would add 8 KiB to each connection.
	bufferSize = 256

	// maxUnsent is past any batch of events. Only pongs that go unread can fill it.
	maxUnsent = 1 << 20
)

var (
	errUnread = errors.New("the client does not read")
	buffers   = sync.Pool{New: func() any { return new(bytes.Buffer) }}
)

// wire is the connection under a WebSocket. It sends the frames of a batch in
// one write, since each write costs as much as all the rest of a delivery.
type wire struct {
	net.Conn

	mu      sync.Mutex
	unsent  *bytes.Buffer // nil unless someone is sending, who then sends this too
	closing bool          // and closes the connection
}

// Write waits for the client only if nobody else is sending.
func (w *wire) Write(frame []byte) (int, error) {
	sender := w.hold()
	w.unsent.Write(frame)
	unread := w.unsent.Len() > maxUnsent
	w.mu.Unlock()
	switch {
	case sender:
		return len(frame), w.send()
	case unread:
		return 0, errUnread
	}
	return len(frame), nil
}

// batch sends together all the frames that write writes, or leaves them to
// whoever is sending already.
func (w *wire) batch(write func() error) error {
	sender := w.hold()
	w.mu.Unlock()
	err := write()
	if sender {
		return errors.Join(err, w.send())
	}
	return err
}

// hold takes the lock, and reports whether its caller must call send.
func (w *wire) hold() (sender bool) {
	w.mu.Lock()
	if sender = w.unsent == nil; sender {
		w.unsent = buffers.Get().(*bytes.Buffer)
	}
	return sender
}

func (w *wire) send() (err error) {
	w.mu.Lock()
	defer w.mu.Unlock()
	for err == nil && w.unsent.Len() > 0 {
		frames := w.unsent
		w.unsent = buffers.Get().(*bytes.Buffer)
		if !w.closing {
			_ = w.SetWriteDeadline(time.Now().Add(stallLimit)) // it fails only once writes do
		}
		w.mu.Unlock()
		_, err = frames.WriteTo(w.Conn)
		recycle(frames)
		w.mu.Lock()
	}
	recycle(w.unsent)
	if w.unsent = nil; w.closing {
		_ = w.Conn.Close()
	}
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
	reader := large.Reader // if the client has sent frames already
	if reader.Buffered() == 0 {
		reader = bufio.NewReaderSize(conn, bufferSize)
	}
	return w.wire, bufio.NewReadWriter(reader, bufio.NewWriterSize(w.wire, bufferSize)), nil
}
