package hub

import (
	"context"
	"encoding/json"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// Seekers on different nodes meet like this. Each node advertises those who wait.
// The node of the one who has waited longer holds them back from any other match,
// and makes an offer. The other node accepts, if its seeker is still there, by
// saving the game.

// wishesPerNotice keeps one well within what the network carries.
const wishesPerNotice = 1000

// rivals is who waits on another node.
type rivals struct {
	node   string
	wishes []wish
}

type seekOffer struct {
	From   protocol.Player
	Wanted wish
	reply  chan seeker
}

func (h *Hub) advertise(waiting ...seeker) {
	if h.config.Peers == nil {
		return
	}
	waiting = slices.DeleteFunc(waiting, func(one seeker) bool { return !h.seekers.available(one, time.Now()) })
	for some := range slices.Chunk(waiting, wishesPerNotice) {
		var n notice
		for _, one := range some {
			n.Wishes = append(n.Wishes, one.wish)
		}
		h.children.Go(func() { h.tellPeers(n) })
	}
}

// court runs on the hub's goroutine.
func (h *Hub) court(ctx context.Context, r rivals) {
	for _, theirs := range r.wishes {
		if ours := h.seekers.nearest(theirs, time.Now()); ours.client != nil && ours.precedes(theirs) {
			h.seekers.reserved[ours.Player.ID] = true
			h.children.Go(func() { h.offerMatch(ctx, ours, r.node, theirs) })
		}
	}
}

// precedes is a total order that every node agrees on, whatever its clock says.
func (w wish) precedes(other wish) bool {
	if ours, theirs := w.Since.UnixNano(), other.Since.UnixNano(); ours != theirs {
		return ours < theirs
	}
	return w.Player.ID < other.Player.ID
}

func (h *Hub) offerMatch(ctx context.Context, ours seeker, node string, wanted wish) {
	if h.busy(ctx, ours) {
		tell(h, h.settled, []settlement{{seeker: ours, busy: true}})
		return
	}
	var a answer
	c := ours.client
	data, err := h.config.Peers.Ask(ctx, node, encode(notice{Offer: &seekOffer{From: c.player(), Wanted: wanted}}))
	if err != nil || json.Unmarshal(data, &a) != nil {
		c.outbox.close() // the game may or may not exist, and a new connection's welcome will tell
	}
	tell(h, h.settled, []settlement{{seeker: ours, matched: a.Game != ""}})
	if a.Game != "" {
		c.account.creating.Reserve()
		c.bringTo(a.Game)
	}
}

// consider returns the id of the match, or "" if the seeker has gone or is busy.
func (h *Hub) consider(ctx context.Context, offer seekOffer) (id string, err error) {
	if offer.reply = make(chan seeker, 1); !tell(h, h.offers, offer) {
		return "", nil
	}
	ours := <-offer.reply
	if ours.client == nil {
		return "", nil
	}
	if h.busy(ctx, ours) {
		tell(h, h.settled, []settlement{{seeker: ours, busy: true}})
		return "", nil
	}
	id, err = ours.client.saveMatch(ctx, offer.From, offer.Wanted.Terms)
	tell(h, h.settled, []settlement{{seeker: ours, matched: true}})
	if err != nil {
		ours.client.outbox.close()
		return "", err
	}
	ours.client.bringTo(id)
	return id, nil
}
