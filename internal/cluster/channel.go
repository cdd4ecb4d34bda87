package cluster

// maxRecipients is the most that one item names.
const maxRecipients = 1000

// channel is one game's part of a link, at either end. Its methods never wait.
type channel struct {
	link   *link
	number uint64
	news   chan struct{} // holds a token if take has something to tell
	unread []item        // guarded by the link
}

func (c *channel) send(it item) {
	l := c.link
	l.mu.Lock()
	defer l.mu.Unlock()
	it.Channel = c.number
	switch {
	case l.cut || len(l.unsent) > 0 && l.unsent[len(l.unsent)-1].absorb(it):
	case len(l.unsent) == maxQueued:
		l.breakLocked()
	default:
		l.unsent = append(l.unsent, it)
		signal(l.pending)
	}
}

// absorb adds the recipients of the next item, if it is the same update.
func (it item) absorb(next item) bool {
	a, b := it.Update, next.Update
	same := it.Channel == next.Channel && a != nil && b != nil && &a.Event[0] == &b.Event[0] &&
		len(a.To) > 0 && len(b.To) > 0 && len(a.To) < maxRecipients
	if same {
		a.To = append(a.To, b.To...)
	}
	return same
}

// take returns what has arrived, and whether more can.
func (c *channel) take() (items []item, open bool) {
	c.link.mu.Lock()
	defer c.link.mu.Unlock()
	items, c.unread = c.unread, nil
	return items, !c.link.cut
}

// close is for both ends. The one that opened the channel tells the other.
func (c *channel) close() {
	if c.link.toOwner {
		c.send(item{})
	}
	c.link.mu.Lock()
	defer c.link.mu.Unlock()
	delete(c.link.channels, c.number)
}
