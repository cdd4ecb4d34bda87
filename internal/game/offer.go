package game

import (
	"cmp"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// maxSpentOffers is how many offers of one kind a side may have had declined or
// withdrawn in a game.
const maxSpentOffers = 3

// SpentOffer is an offer that was declined or withdrawn.
type SpentOffer struct {
	protocol.OpenOffer
	Seq int // of the change that ended it
}

// offerKind is the rules of one kind of offer. asker is the side that made it.
type offerKind struct {
	// check says why it cannot be offered or accepted now, if it cannot.
	check func(g *Game, by Actor, asker rules.Mark) error

	// agree carries it out, and ends all offers.
	agree func(g *Game, by Actor, asker rules.Mark) ([]Change, error)

	// mutual says that it means the same whoever asks, so that two offers agree.
	mutual bool
}

var offerKinds = map[protocol.Proposal]offerKind{
	protocol.ProposeDraw:     {checkDraw, agreeDraw, true},
	protocol.ProposeTakeback: {checkTakeback, takeBack, false},
	protocol.ProposeRematch:  {checkRematch, startRematch, true},
}

func (k offerKind) carryOut(g *Game, by Actor, asker rules.Mark) ([]Change, error) {
	if err := k.check(g, by, asker); err != nil {
		return nil, err
	}
	return k.agree(g, by, asker)
}

func offer(g *Game, by Actor, o *protocol.Offer) ([]Change, error) {
	side, kind := g.SideOf(by.Player.ID), offerKinds[o.What]
	switch {
	case !g.hasReached(o.Seq):
		return nil, errFutureSeq(g, o.Seq)
	case side == rules.Empty:
		return nil, errSpectator
	case o.Seq < g.BoardSeq:
		return nil, protocol.Stale.Errorf("The board changed before your offer arrived. Offer again if you still want to.")
	case g.offered(o.What, side):
		return nil, nil
	case g.sharedDevice(), kind.mutual && g.offered(o.What, side.Other()):
		return kind.carryOut(g, by, side)
	}
	made := protocol.OpenOffer{What: o.What, By: side}
	if err := cmp.Or(kind.check(g, by, side), checkNotSpent(g, made)); err != nil {
		return nil, err
	}
	next, changes := g.change(Updated, by.Now)
	next.Offers = slices.Concat(g.Offers, []protocol.OpenOffer{made})
	return changes, nil
}

// checkNotSpent keeps one side from repeating an offer without end.
func checkNotSpent(g *Game, offer protocol.OpenOffer) error {
	spent := slices.DeleteFunc(slices.Clone(g.Spent), func(s SpentOffer) bool { return s.OpenOffer != offer })
	switch {
	case len(spent) >= maxSpentOffers:
		return protocol.NotAllowed.Errorf(
			"You have asked for a %s %d times in this game. Only your opponent can offer one now.", offer.What, len(spent))
	case len(spent) > 0 && spent[len(spent)-1].Seq > g.BoardSeq && !g.Status.Over():
		return protocol.NotAllowed.Errorf("You have already asked for a %s. You can ask again after the next move.", offer.What)
	default:
		return nil
	}
}

func accept(g *Game, by Actor, what protocol.Proposal) ([]Change, error) {
	theirs, err := opponentsOffer(g, by, what)
	if err != nil {
		return nil, err
	}
	return offerKinds[what].carryOut(g, by, theirs.By)
}

func decline(g *Game, by Actor, what protocol.Proposal) ([]Change, error) {
	theirs, err := opponentsOffer(g, by, what)
	if err != nil {
		return nil, err
	}
	return spend(g, by.Now, theirs), nil
}

func withdraw(g *Game, by Actor, what protocol.Proposal) ([]Change, error) {
	switch side := g.SideOf(by.Player.ID); {
	case side == rules.Empty:
		return nil, errSpectator
	case !g.offered(what, side):
		return nil, protocol.Stale.Errorf("You have no open %s offer.", what)
	default:
		return spend(g, by.Now, protocol.OpenOffer{What: what, By: side}), nil
	}
}

func opponentsOffer(g *Game, by Actor, what protocol.Proposal) (protocol.OpenOffer, error) {
	switch theirs := (protocol.OpenOffer{What: what, By: g.SideOf(by.Player.ID).Other()}); {
	case theirs.By == rules.Empty:
		return theirs, errSpectator
	case !slices.Contains(g.Offers, theirs):
		return theirs, protocol.Stale.Errorf("The other side has no open %s offer.", what)
	default:
		return theirs, nil
	}
}

func spend(g *Game, now time.Time, offer protocol.OpenOffer) []Change {
	next, changes := g.change(Updated, now)
	next.Offers = slices.DeleteFunc(slices.Clone(g.Offers), func(o protocol.OpenOffer) bool { return o == offer })
	next.Spent = slices.Concat(g.Spent, []SpentOffer{{offer, next.Seq}})
	return changes
}

func (g *Game) offered(what protocol.Proposal, by rules.Mark) bool {
	return slices.Contains(g.Offers, protocol.OpenOffer{What: what, By: by})
}
