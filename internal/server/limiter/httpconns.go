package limiter

import (
	"container/list"
	"net"
	"net/http"
	"net/netip"
	"sync"

	"github.com/tictactoe/tictactoe/internal/server/address"
)

// minHTTPConns lets pages load however few WebSockets are allowed.
const minHTTPConns = 256

// httpConns bounds the connections that are not WebSockets, by the same
// counts as those. Past a bound the one that has been quiet for longest is closed:
// refusing the newest would let silent connections lock everyone out.
type httpConns struct {
	limits Connections

	mu        sync.Mutex
	entries   map[net.Conn]connEntry
	all       list.List // of net.Conn, longest quiet first
	byAddress map[netip.Addr]*list.List
}

type connEntry struct {
	from             netip.Addr
	inAll, inAddress *list.Element
}

// HTTPConns returns an [http.Server.ConnState] that applies the limits.
func HTTPConns(limits Connections) func(net.Conn, http.ConnState) {
	return (&httpConns{limits: limits, entries: map[net.Conn]connEntry{}, byAddress: map[netip.Addr]*list.List{}}).track
}

func (c *httpConns) track(conn net.Conn, state http.ConnState) {
	c.mu.Lock()
	defer c.mu.Unlock()
	switch at, known := c.entries[conn]; {
	case state == http.StateNew:
		c.add(conn)
	case !known:
	case state == http.StateHijacked, state == http.StateClosed:
		c.remove(conn)
	default:
		c.all.MoveToBack(at.inAll)
		c.byAddress[at.from].MoveToBack(at.inAddress)
	}
}

func (c *httpConns) add(conn net.Conn) {
	peer := address.Peer(conn.RemoteAddr().String())
	from := address.Subscriber(peer)
	if c.byAddress[from] == nil {
		c.byAddress[from] = list.New()
	}
	c.entries[conn] = connEntry{from, c.all.PushBack(conn), c.byAddress[from].PushBack(conn)}
	if !c.limits.Proxies.Contains(peer) { // a proxy's connections are many people's
		c.trim(c.byAddress[from], c.limits.PerAddress)
	}
	c.trim(&c.all, c.limits.Total)
}

func (c *httpConns) trim(conns *list.List, limit int) {
	if limit > 0 && conns.Len() > max(limit, minHTTPConns) {
		quietest := conns.Front().Value.(net.Conn)
		c.remove(quietest)
		_ = quietest.Close()
	}
}

func (c *httpConns) remove(conn net.Conn) {
	at := c.entries[conn]
	delete(c.entries, conn)
	c.all.Remove(at.inAll)
	group := c.byAddress[at.from]
	group.Remove(at.inAddress)
	if group.Len() == 0 {
		delete(c.byAddress, at.from)
	}
}
