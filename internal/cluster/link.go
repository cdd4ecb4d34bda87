package cluster

import (
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/nats-io/nats.go"

	"github.com/tictactoe/tictactoe/internal/wait"
)

const (
	linkTopic = "link"

	linkHeartbeat = 500 * time.Millisecond
	silenceLimit  = 3 * time.Second

	// With maxRecipients, this keeps a batch under the megabyte that NATS carries.
	maxBatchItems = 64

	// A link whose items pile up past this, in any one queue, is cut.
	maxQueued = 100_000
)

// link is an ordered stream each way between a node with followers and a node
// with their games. It has a channel for each game.
//
// NATS may drop a message, and a node may die with one unsent. A link resends
// nothing. At a gap in its numbers, or a silence, it ends with all its channels,
// and each follower starts afresh from the game's whole state.
type link struct {
	node     *Node
	id, peer string
	toOwner  bool
	pending  wait.Signal // there is something to send
	ended    chan struct{}

	mu       sync.Mutex
	channels map[uint64]*channel
	unsent   []item
	received uint64
	heard    time.Time
	cut      bool
}

// openChannel returns a new channel to a game's owner. It may be lost already.
func (n *Node) openChannel(owner string, notify func()) *channel {
	n.mu.Lock()
	defer n.mu.Unlock()
	n.serial++
	if l := n.uplinks[owner]; l == nil || l.isCut() {
		n.uplinks[owner] = n.startLink(fmt.Sprint(n.id, "-", n.serial), owner)
	}
	l := n.uplinks[owner]
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.addChannel(n.serial, notify)
}

// startLink needs the node's lock.
func (n *Node) startLink(id, peer string) *link {
	l := &link{
		node: n, id: id, peer: peer, toOwner: strings.HasPrefix(id, n.id), heard: time.Now(), cut: n.stopped,
		pending: wait.NewSignal(), ended: make(chan struct{}), channels: map[uint64]*channel{},
	}
	if !n.stopped {
		n.links[id] = l
		n.children.Go(l.run)
	}
	return l
}

func (n *Node) cutLinks(to func(node string) bool) {
	n.mu.Lock()
	links := slices.Collect(maps.Values(n.links))
	n.mu.Unlock()
	for _, l := range links {
		if to(l.peer) {
			l.end()
		}
	}
}

func (n *Node) receiveBatch(m *nats.Msg) {
	var b batch
	if err := json.Unmarshal(m.Data, &b); err != nil {
		n.Log.Warn("cannot read another node's message", "error", err)
		return
	}
	n.mu.Lock()
	l := n.links[b.Link]
	if l == nil && b.Number == 1 && strings.HasPrefix(b.Link, b.From) {
		l = n.startLink(b.Link, b.From)
	}
	n.mu.Unlock()
	if l != nil {
		opened := l.receive(b)
		for _, followers := range opened {
			n.spawn(followers.serve)
		}
	}
}

// receive returns our ends of the channels that the other node has opened with this batch.
func (l *link) receive(b batch) (opened []*remoteFollowers) {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.received++
	if l.cut || b.Number != l.received || time.Since(l.heard) > silenceLimit {
		l.breakLocked()
		return nil
	}
	l.heard = time.Now()
	for _, it := range b.Items {
		c := l.channels[it.Channel]
		if c == nil && !l.toOwner && it.Call != nil {
			news := wait.NewSignal()
			c = l.addChannel(it.Channel, news.Notify)
			opened = append(opened, &remoteFollowers{channel: c, hub: l.node.local.Hub, news: news, byNumber: map[uint64]*remoteFollower{}})
		}
		if c != nil {
			c.unread = append(c.unread, it)
			if len(c.unread) > maxQueued {
				l.breakLocked()
			}
			c.notify()
		}
	}
	if b.Last {
		l.endLocked()
	}
	return opened
}

func (l *link) addChannel(number uint64, notify func()) *channel {
	c := &channel{link: l, number: number, notify: notify}
	l.channels[number] = c
	if l.cut {
		c.notify()
	}
	return c
}

// run sends what has piled up, or a heartbeat, until the link ends.
func (l *link) run() {
	defer l.forget()
	beat := time.NewTicker(linkHeartbeat)
	defer beat.Stop()
	for b := (batch{Link: l.id, From: l.node.id}); !b.Last; {
		select {
		case <-l.pending:
		case <-beat.C:
		case <-l.ended:
		}
		b.Number++
		b.Items, b.Last = l.takeUnsent()
		data, err := json.Marshal(b)
		if err == nil {
			err = l.node.nats.Publish(l.node.subject(l.peer, linkTopic), data)
		}
		if err != nil {
			l.mu.Lock()
			l.breakLocked()
			l.mu.Unlock()
			return
		}
	}
}

func (l *link) takeUnsent() (items []item, last bool) {
	l.mu.Lock()
	defer l.mu.Unlock()
	if time.Since(l.heard) > silenceLimit {
		l.breakLocked()
	}
	count := min(len(l.unsent), maxBatchItems)
	items, l.unsent = l.unsent[:count:count], l.unsent[count:]
	if len(l.unsent) > 0 {
		l.pending.Notify()
	} else {
		l.unsent = nil
	}
	return items, l.cut && len(l.unsent) == 0
}

func (l *link) forget() {
	l.node.mu.Lock()
	defer l.node.mu.Unlock()
	delete(l.node.links, l.id)
	if l.node.uplinks[l.peer] == l {
		delete(l.node.uplinks, l.peer)
	}
}

func (l *link) isCut() bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.cut
}

// end still sends what is unsent.
func (l *link) end() {
	l.mu.Lock()
	defer l.mu.Unlock()
	l.endLocked()
}

func (l *link) breakLocked() {
	l.unsent = nil
	if !l.cut {
		l.node.Observer.LinkLost()
		l.endLocked()
	}
}

func (l *link) endLocked() {
	if !l.cut {
		l.cut = true
		close(l.ended)
		for _, c := range l.channels {
			c.notify()
		}
	}
}
