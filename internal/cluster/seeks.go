package cluster

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/hub"
)

// Seekers on different nodes meet like this. Each node advertises those who wait. The
// node of the one who has waited longer reserves them, and makes an offer. The other
// node accepts, if its seeker is still free, by saving the game.
const (
	seeksTopic     = "seeks"
	offerTopic     = "offer"
	openSeeksTopic = "open-seeks"

	// seeksPerMessage keeps one well within what NATS carries.
	seeksPerMessage = 1000
)

// matchOffer is answered with the id of the match, or with "".
type matchOffer struct {
	From hub.Seek `json:"from"`
	To   string   `json:"to"` // a player's id
}

// Advertise implements [hub.Node].
func (n *Node) Advertise(seeks []hub.Seek) {
	for some := range slices.Chunk(seeks, seeksPerMessage) {
		n.spawn(func() { n.tellAll(seeksTopic, some) })
	}
}

// RemoteSeeks implements [hub.Node].
func (n *Node) RemoteSeeks(ctx context.Context) []hub.Seek {
	answers, _ := askAll[[]hub.Seek](ctx, n, openSeeksTopic, none{})
	return slices.Concat(answers...)
}

func (n *Node) handleOpenSeeks(ctx context.Context, _ string, _ none) ([]hub.Seek, error) {
	return n.local.Hub.LocalSeeks(ctx), nil
}

func (n *Node) handleSeeks(ctx context.Context, from string, seeks []hub.Seek) (none, error) {
	for _, theirs := range seeks {
		ours, found := n.local.Hub.Reserve(theirs, func(ours hub.Seek) bool { return precedes(ours, theirs) })
		if found {
			n.spawn(func() { n.offerMatch(ctx, from, ours, theirs) })
		}
	}
	return none{}, nil
}

// precedes is a total order that every node agrees on, whatever its clock says.
func precedes(a, b hub.Seek) bool {
	return cmp.Or(cmp.Compare(a.Since.UnixNano(), b.Since.UnixNano()), cmp.Compare(a.Player.ID, b.Player.ID)) < 0
}

func (n *Node) offerMatch(ctx context.Context, node string, ours hub.Reservation, theirs hub.Seek) {
	free := ours.Confirm(ctx)
	if !free {
		return
	}
	id, err := ask[string](ctx, n, node, offerTopic, matchOffer{From: ours.Seek(), To: theirs.Player.ID})
	switch {
	case err != nil:
		ours.Abandon()
	case id == "":
		ours.Release()
	default:
		ours.Complete(id)
	}
}

func (n *Node) handleOffer(ctx context.Context, _ string, offer matchOffer) (id string, err error) {
	ours, found := n.local.Hub.Reserve(offer.From, func(ours hub.Seek) bool { return ours.Player.ID == offer.To })
	free := found && ours.Confirm(ctx)
	if !free {
		return "", nil
	}
	id, err = ours.SaveGame(ctx, offer.From.Player)
	if err != nil {
		ours.Abandon()
		return "", err
	}
	ours.Complete(id)
	return id, nil
}
