package room

import (
	"slices"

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

// proposal is one kind of offer. asker is the side that made it.
type proposal struct {
	// check says why it cannot be offered or accepted now, if it cannot.
	check func(g Game, by actor, asker rules.Mark) outcome

	// agree carries it out. The game's offers have been cleared.
	agree func(g Game, by actor, asker rules.Mark) outcome

	// mutual says that it means the same whoever asks, so that two offers agree.
	mutual bool
}

var proposals = map[protocol.Proposal]proposal{
	protocol.ProposeDraw:     {checkInPlay, agreeDraw, true},
	protocol.ProposeTakeback: {checkTakeback, takeBack, false},
	protocol.ProposeRematch:  {checkRematch, startRematch, true},
}

func offer(g Game, by actor, o *protocol.Offer) outcome {
	side := g.sideOf(by.player.ID)
	kind := proposals[o.What]
	switch {
	case !g.hasReached(o.Seq):
		return refuseSeq(&g, o.Seq)
	case side == rules.Empty:
		return refuseSpectator()
	case o.Seq < g.BoardSeq:
		return refuse(protocol.Stale, "The board changed before your offer arrived. Offer again if you still want to.")
	case g.offered(o.What, side):
		return outcome{}
	}
	if g.shared() || kind.mutual && g.offered(o.What, side.Other()) {
		return kind.carryOut(g, by, side)
	}
	if checked := kind.check(g, by, side); checked.refusal != nil {
		return checked
	}
	made := protocol.OpenOffer{What: o.What, By: side}
	if checked := checkNotSpent(g, made); checked.refusal != nil {
		return checked
	}
	g.Offers = slices.Concat(g.Offers, []protocol.OpenOffer{made})
	return change(g, by.Now)
}

// checkNotSpent keeps one side from pestering the other.
func checkNotSpent(g Game, offer protocol.OpenOffer) outcome {
	switch spent := slices.DeleteFunc(slices.Clone(g.Spent), func(s SpentOffer) bool { return s.OpenOffer != offer }); {
	case len(spent) >= maxSpentOffers:
		return refuse(protocol.NotAllowed, "You have asked for a %s %d times in this game. Only your opponent can offer one now.", offer.What, len(spent))
	case len(spent) > 0 && spent[len(spent)-1].Seq > g.BoardSeq && !g.Status.Over():
		return refuse(protocol.NotAllowed, "You have already asked for a %s. You can ask again after the next move.", offer.What)
	default:
		return outcome{}
	}
}

func accept(g Game, by actor, what protocol.Proposal) outcome {
	if checked := checkAnswer(g, by, what); checked.refusal != nil {
		return checked
	}
	return proposals[what].carryOut(g, by, g.sideOf(by.player.ID).Other())
}

func (p proposal) carryOut(g Game, by actor, asker rules.Mark) outcome {
	if checked := p.check(g, by, asker); checked.refusal != nil {
		return checked
	}
	g.Offers = nil
	return p.agree(g, by, asker)
}

func decline(g Game, by actor, what protocol.Proposal) outcome {
	if checked := checkAnswer(g, by, what); checked.refusal != nil {
		return checked
	}
	return spend(g, by, protocol.OpenOffer{What: what, By: g.sideOf(by.player.ID).Other()})
}

func withdraw(g Game, by actor, what protocol.Proposal) outcome {
	switch side := g.sideOf(by.player.ID); {
	case side == rules.Empty:
		return refuseSpectator()
	case !g.offered(what, side):
		return refuse(protocol.Stale, "You have no open %s offer.", what)
	default:
		return spend(g, by, protocol.OpenOffer{What: what, By: side})
	}
}

func spend(g Game, by actor, offer protocol.OpenOffer) outcome {
	g.Offers = slices.DeleteFunc(slices.Clone(g.Offers), func(o protocol.OpenOffer) bool { return o == offer })
	g.Spent = slices.Concat(g.Spent, []SpentOffer{{offer, g.Seq + 1}})
	return change(g, by.Now)
}

func checkAnswer(g Game, by actor, what protocol.Proposal) outcome {
	switch side := g.sideOf(by.player.ID); {
	case side == rules.Empty:
		return refuseSpectator()
	case !g.offered(what, side.Other()):
		return refuse(protocol.Stale, "The other side has no open %s offer.", what)
	default:
		return outcome{}
	}
}

func (g *Game) offered(what protocol.Proposal, by rules.Mark) bool {
	return slices.Contains(g.Offers, protocol.OpenOffer{What: what, By: by})
}

func checkInPlay(g Game, _ actor, _ rules.Mark) outcome {
	switch {
	case g.Status == protocol.Waiting:
		return refuseWaiting()
	case g.Status.Over():
		return refuseOver()
	default:
		return outcome{}
	}
}

func agreeDraw(g Game, by actor, _ rules.Mark) outcome {
	return finish(g, by.Moment, protocol.Tie, rules.Empty, protocol.ReasonAgreement)
}
