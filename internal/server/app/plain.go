package app

import (
	"container/list"
	"net"
	"net/http"
	"net/netip"
	"sync"
)

// minPlainConnections lets pages load however few WebSockets are allowed.
const minPlainConnections = 256

// plainConnections bounds the connections that are not WebSockets, by the same
// counts as those. Past a bound the one that has been quiet for longest is closed:
// refusing the newest would let silent connections lock everyone out.
type plainConnections struct {
	limits  Limits
	isProxy func(netip.Addr) bool // whose connections are many people's

	mu        sync.Mutex
	places    map[net.Conn]place
	all       list.List // of net.Conn, longest quiet first
	byAddress map[netip.Addr]*list.List
}

type place struct {
	from              netip.Addr
	inAll, inItsGroup *list.Element
}

func newPlainConnections(limits Limits, isProxy func(netip.Addr) bool) *plainConnections {
	return &plainConnections{limits: limits, isProxy: isProxy, places: map[net.Conn]place{}, byAddress: map[netip.Addr]*list.List{}}
}

// track is an [http.Server.ConnState].
func (p *plainConnections) track(conn net.Conn, state http.ConnState) {
	p.mu.Lock()
	defer p.mu.Unlock()
	switch at, known := p.places[conn]; {
	case state == http.StateNew:
		p.add(conn)
	case !known:
	case state == http.StateHijacked, state == http.StateClosed:
		p.remove(conn)
	default:
		p.all.MoveToBack(at.inAll)
		p.byAddress[at.from].MoveToBack(at.inItsGroup)
	}
}

func (p *plainConnections) add(conn net.Conn) {
	peer := peerAddress(conn.RemoteAddr().String())
	from := subscriberOf(peer)
	if p.byAddress[from] == nil {
		p.byAddress[from] = list.New()
	}
	p.places[conn] = place{from, p.all.PushBack(conn), p.byAddress[from].PushBack(conn)}
	if !p.isProxy(peer) {
		p.trim(p.byAddress[from], p.limits.ConnectionsPerAddress)
	}
	p.trim(&p.all, p.limits.Connections)
}

func (p *plainConnections) trim(conns *list.List, limit int) {
	if limit > 0 && conns.Len() > max(limit, minPlainConnections) {
		quietest := conns.Front().Value.(net.Conn)
		p.remove(quietest)
		_ = quietest.Close()
	}
}

func (p *plainConnections) remove(conn net.Conn) {
	at := p.places[conn]
	delete(p.places, conn)
	p.all.Remove(at.inAll)
	group := p.byAddress[at.from]
	if group.Remove(at.inItsGroup); group.Len() == 0 {
		delete(p.byAddress, at.from)
	}
}
