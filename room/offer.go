package room

import (
	"slices"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// proposal is one kind of offer.
type proposal struct {
	// check says why it cannot be offered or accepted now, if it cannot.
	check func(g Game, by actor) outcome

	// agree carries it out. The game's offers have been cleared.
	agree func(g Game, by actor) outcome
}

var proposals = map[protocol.Proposal]proposal{
	protocol.ProposeRematch: {checkRematch, startRematch},
}

func offer(g Game, by actor, o *protocol.Offer) outcome {
	side := g.sideOf(by.player.ID)
	kind, known := proposals[o.What]
	switch {
	case !g.hasReached(o.Seq):
		return refuseSeq(g, o.Seq)
	case side == rules.Empty:
		return refuseSpectator()
	case o.Seq < g.BoardSeq:
		return refuse(protocol.Stale, "The board changed before your offer arrived. Offer again if you still want to.")
	case !known:
		return refuse(protocol.NotAllowed, "This server has no %s offers.", o.What)
	case g.offered(o.What, side):
		return outcome{}
	}
	if checked := kind.check(g, by); checked.refusal != nil {
		return checked
	}
	if g.shared() || g.offered(o.What, side.Other()) {
		g.Offers = nil
		return kind.agree(g, by)
	}
	g.Offers = slices.Concat(g.Offers, []protocol.OpenOffer{{What: o.What, By: side}})
	return change(g, by.now)
}

func accept(g Game, by actor, what protocol.Proposal) outcome {
	if checked := checkAnswer(g, by, what); checked.refusal != nil {
		return checked
	}
	return offer(g, by, &protocol.Offer{Seq: g.Seq, What: what})
}

func decline(g Game, by actor, what protocol.Proposal) outcome {
	if checked := checkAnswer(g, by, what); checked.refusal != nil {
		return checked
	}
	g.Offers = slices.DeleteFunc(slices.Clone(g.Offers), func(o protocol.OpenOffer) bool { return o.What == what })
	return change(g, by.now)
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

func (g Game) offered(what protocol.Proposal, by rules.Mark) bool {
	return slices.Contains(g.Offers, protocol.OpenOffer{What: what, By: by})
}

func checkRematch(g Game, by actor) outcome {
	switch {
	case g.Rematch != "":
		return refuse(protocol.Stale, "The rematch has already begun.")
	case !g.Status.Over():
		return refuse(protocol.NotAllowed, "Finish this game before you offer a rematch.")
	case !g.Seats.X.Taken || !g.Seats.O.Taken:
		return refuse(protocol.NotAllowed, "Nobody joined this game, so it has no rematch. Start a new one.")
	case by.crowded:
		return refuseCrowded()
	default:
		return outcome{}
	}
}

func startRematch(g Game, by actor) outcome {
	next, err := Start(Game{
		// Whoever knows a game's id is told its rematch's, so this hides nothing.
		ID:        uuid.NewSHA1(uuid.Nil, []byte(g.ID)).String(),
		Seats:     protocol.Sides[Seat]{X: g.Seats.O, O: g.Seats.X},
		Public:    g.Public,
		Matched:   g.Matched,
		Pace:      g.Pace,
		RematchOf: g.ID,
	}, g.Board.Variant(), g.Moves[:g.OpeningMoves], by.now)
	if err != nil {
		return refuse(protocol.NotAllowed, "%v", err)
	}
	g.Rematch = next.ID
	agreed := change(g, by.now)
	agreed.save = append(agreed.save, next)
	return agreed
}
