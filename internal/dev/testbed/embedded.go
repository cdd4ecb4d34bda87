package testbed

import (
	"context"
	"log/slog"
	"net"
	"net/http"
	"path/filepath"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/webclient"
)

// Embedded is a whole server inside the test's process, on a real database.
type Embedded struct {
	*Site
	Config app.Config
	Lobby  webclient.Invitation // as told to the operator

	listen func() (net.Listener, error)
	stop   func()
	log    Buffer
}

// Serve runs a server on loopback until the test ends. Each of changes adjusts
// its configuration.
func Serve(t testing.TB, changes ...func(*app.Config)) *Embedded {
	t.Helper()
	e := &Embedded{Site: Visit(t, "")}
	address := "127.0.0.1:0"
	e.listen = func() (net.Listener, error) {
		listener, err := net.Listen("tcp", address)
		if err == nil {
			address = listener.Addr().String()
			e.URL = "http://" + address
		}
		return listener, err
	}
	return e.begin(changes)
}

// InFakeTime runs a test against a server whose clock moves only when every
// goroutine waits. Its sockets are pipes, which buffer nothing.
func InFakeTime(t *testing.T, test func(*testing.T, *Embedded), changes ...func(*app.Config)) {
	t.Helper()
	faketime.Test(t, func(t *testing.T) {
		network := &pipeNetwork{}
		transport := &http.Transport{DialContext: network.dial, DisableKeepAlives: true}
		site := &Site{URL: "http://localhost:8080", HTTP: &http.Client{Transport: transport}, t: t}
		test(t, (&Embedded{Site: site, listen: network.listen}).begin(changes))
	})
}

func (e *Embedded) begin(changes []func(*app.Config)) *Embedded {
	e.t.Helper()
	e.Config = app.Config{
		Database: filepath.Join(e.t.TempDir(), "test.db"),
		Log:      slog.New(slog.NewTextHandler(&e.log, &slog.HandlerOptions{Level: slog.LevelDebug})),
		Limits:   app.DefaultLimits(),
	}
	for _, change := range changes {
		change(&e.Config)
	}
	e.Start()
	e.t.Cleanup(e.Stop)
	return e
}

// Start serves again after Stop, at the same address and on the same database.
func (e *Embedded) Start() {
	e.t.Helper()
	config, ready, ended := e.Config, make(chan struct{}), make(chan error, 1)
	config.Ready = func(running app.Running) {
		e.Lobby = running.Lobby
		close(ready)
	}
	var err error
	if config.Listener, err = e.listen(); err != nil {
		e.t.Fatal(err)
	}
	ctx, cancel := context.WithCancel(context.Background())
	go func() { ended <- app.Run(ctx, config) }()
	e.stop = sync.OnceFunc(func() {
		cancel()
		if err := <-ended; err != nil {
			e.t.Errorf("the server ended with %v", err)
		}
	})
	select {
	case <-ready:
	case err := <-ended:
		cancel()
		e.stop = func() {}
		e.t.Fatal(err)
	}
}

// Stop drains the server, and waits until it has ended.
func (e *Embedded) Stop() {
	e.stop()
}

// Log returns all that the server has logged, at every level.
func (e *Embedded) Log() string {
	return e.log.String()
}

// pipeNetwork connects clients to whichever listener it made last. The listener
// says that it is on every interface, at port 8080.
type pipeNetwork struct {
	mu       sync.Mutex
	listener *pipeListener
}

type pipeListener struct {
	accepted chan net.Conn
	closed   chan struct{}
	once     sync.Once
}

func (n *pipeNetwork) listen() (net.Listener, error) {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.listener = &pipeListener{accepted: make(chan net.Conn), closed: make(chan struct{})}
	return n.listener, nil
}

func (n *pipeNetwork) dial(context.Context, string, string) (net.Conn, error) {
	n.mu.Lock()
	listener := n.listener
	n.mu.Unlock()
	near, far := net.Pipe()
	select {
	case listener.accepted <- far:
		return near, nil
	case <-listener.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Accept() (net.Conn, error) {
	select {
	case conn := <-l.accepted:
		return conn, nil
	case <-l.closed:
		return nil, net.ErrClosed
	}
}

func (l *pipeListener) Close() error {
	l.once.Do(func() { close(l.closed) })
	return nil
}

func (l *pipeListener) Addr() net.Addr {
	return &net.TCPAddr{IP: net.IPv6unspecified, Port: 8080}
}
