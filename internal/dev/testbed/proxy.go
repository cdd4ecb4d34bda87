package testbed

import (
	"net"
	"sync"
	"sync/atomic"
	"testing"
	"time"
)

// Proxy is the network between one device and a server, on loopback.
type Proxy struct {
	URL  string // such as http://127.0.0.1:41234
	Addr string // the same, without the scheme

	target  string
	running sync.WaitGroup
	delay   atomic.Int64

	mu      sync.Mutex
	links   []*link
	offline bool
}

// link is one connection through the proxy. A direction that is muted discards
// what it is sent, and does not pass on that its sender has closed.
type link struct {
	client, server              net.Conn
	requestsMuted, repliesMuted atomic.Bool
}

// NewProxy forwards connections to the address target until the test ends.
func NewProxy(t testing.TB, target string) *Proxy {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	p := &Proxy{URL: "http://" + listener.Addr().String(), Addr: listener.Addr().String(), target: target}
	p.running.Go(func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			p.connect(client)
		}
	})
	t.Cleanup(func() {
		_ = listener.Close()
		p.Offline()
		p.running.Wait()
	})
	return p
}

func (p *Proxy) connect(client net.Conn) {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.offline {
		_ = client.Close()
		return
	}
	server, err := net.Dial("tcp", p.target)
	if err != nil {
		_ = client.Close()
		return
	}
	l := &link{client: client, server: server}
	p.links = append(p.links, l)
	p.running.Go(func() { p.forward(client, server, &l.requestsMuted) })
	p.running.Go(func() { p.forward(server, client, &l.repliesMuted) })
}

func (p *Proxy) forward(from, to net.Conn, muted *atomic.Bool) {
	buffer := make([]byte, 32<<10)
	for {
		n, err := from.Read(buffer)
		if muted.Load() {
			if err != nil {
				return
			}
			continue
		}
		time.Sleep(time.Duration(p.delay.Load()))
		if _, writeErr := to.Write(buffer[:n]); err != nil || writeErr != nil {
			_ = to.Close()
			return
		}
	}
}

func (p *Proxy) eachLink(do func(*link)) {
	p.mu.Lock()
	defer p.mu.Unlock()
	for _, l := range p.links {
		do(l)
	}
}

// Delay holds up each piece of data for so long, in each direction.
func (p *Proxy) Delay(d time.Duration) {
	p.delay.Store(int64(d))
}

// Freeze silences the open connections for good, without closing them, as a
// sleeping phone or a change of network does. New connections work.
func (p *Proxy) Freeze() {
	p.eachLink(func(l *link) {
		l.requestsMuted.Store(true)
		l.repliesMuted.Store(true)
	})
}

// DropReplies loses all that the server sends on the open connections, while
// what the device sends still arrives. New connections work.
func (p *Proxy) DropReplies() {
	p.eachLink(func(l *link) { l.repliesMuted.Store(true) })
}

// Cut closes the open connections at both ends. New connections work.
func (p *Proxy) Cut() {
	p.eachLink(func(l *link) {
		_ = l.client.Close()
		_ = l.server.Close()
	})
}

// Offline cuts the open connections, and closes new ones until Online.
func (p *Proxy) Offline() {
	p.setOffline(true)
	p.Cut()
}

// Online lets new connections through again.
func (p *Proxy) Online() {
	p.setOffline(false)
}

func (p *Proxy) setOffline(offline bool) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.offline = offline
}
