package game

import (
	"cmp"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func resign(g *Game, by Actor, r *protocol.Resign) ([]Change, error) {
	switch side := g.SideOf(by.Player.ID); {
	case r.Seq != nil && !g.hasReached(*r.Seq):
		return nil, errFutureSeq(g, *r.Seq)
	case r.Detail != "" && !by.Player.Bot:
		return nil, protocol.BadRequest.Errorf(`Only a bot can give a "detail" when it resigns. Leave it out.`)
	case side == rules.Empty && (g.Creator != by.Player.ID || g.Status == protocol.Play):
		return nil, errSpectator
	case r.Seq != nil && *r.Seq < g.Seq:
		return nil, protocol.Stale.Errorf("The game changed before your request to end it arrived. Look again.")
	case g.Status.Over():
		return nil, errOver
	case g.Status == protocol.Waiting && g.Policy.Compulsory:
		return forfeit(g, by.Moment, side, cmp.Or(r.Detail, "declined the game")), nil
	case g.Status == protocol.Waiting:
		return Cancel(g, by.Moment), nil
	case r.Detail != "":
		return forfeit(g, by.Moment, side, r.Detail), nil
	default:
		return g.finish(by.Moment, protocol.Win, side.Other(), protocol.ReasonResign), nil
	}
}

// Cancel ends a game without a result, unless it is over.
func Cancel(g *Game, m Moment) []Change {
	if g.Status.Over() {
		return nil
	}
	return g.finish(m, protocol.Aborted, rules.Empty, protocol.ReasonCancelled)
}
