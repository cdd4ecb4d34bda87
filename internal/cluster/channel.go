package cluster

// maxRecipients is the most that one item names.
const maxRecipients = 1000

// channel is one game's part of a link, at either end. Its methods never wait.
type channel struct {
	link   *link
	number uint64
	notify func() // called when take has something new; it must not wait
	unread []item // guarded by the link
}

func (c *channel) send(it item) {
	l := c.link
	l.mu.Lock()
	defer l.mu.Unlock()
	it.Channel = c.number
	switch last := len(l.unsent) - 1; {
	case l.cut:
	case last >= 0 && l.unsent[last].canMerge(it):
		l.unsent[last].Update.To = append(l.unsent[last].Update.To, it.Update.To...)
	case len(l.unsent) == maxQueued:
		l.breakLocked()
	default:
		l.unsent = append(l.unsent, it)
		l.pending.Notify()
	}
}

// canMerge reports whether the next item is the same update, for more recipients.
func (it item) canMerge(next item) bool {
	a, b := it.Update, next.Update
	return it.Channel == next.Channel && a != nil && b != nil && &a.Event[0] == &b.Event[0] &&
		len(a.To) > 0 && len(b.To) > 0 && len(a.To) < maxRecipients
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
		c.send(item{Close: true})
	}
	c.link.mu.Lock()
	defer c.link.mu.Unlock()
	delete(c.link.channels, c.number)
}
