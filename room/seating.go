package room

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const claimAfter = time.Minute

func join(g Game, by actor) outcome {
	seats := seatsAfterJoining(g, by.player)
	switch {
	case seats == g.Seats && g.sideOf(by.player.ID) != rules.Empty:
		return outcome{}
	case seats == g.Seats:
		return refuse(protocol.GameFull, "Both seats of this game are taken. You can watch it.")
	case g.Status.Over():
		return refuse(protocol.NotPlaying, "This game was called off. Ask for a new invitation, or start a game.")
	case by.crowded && g.Creator != by.player.ID && !g.inTournament():
		return refuseCrowded()
	}
	g.Seats, g.Status, g.TurnBegan = seats, statusOfSeats(seats), by.Now
	return change(g, by.Now)
}

// seatsAfterJoining gives a player every seat that is held for them, or else,
// if they have no seat, the first that is open.
func seatsAfterJoining(g Game, player protocol.Player) protocol.Sides[Seat] {
	seats := g.Seats
	for _, side := range sides {
		if seat := seats.Of(side); seat.heldFor(player.ID) {
			seat.Taken = true
			seats = seats.With(side, seat)
		}
	}
	if seats != g.Seats || g.sideOf(player.ID) != rules.Empty {
		return seats
	}
	for _, side := range sides {
		if seats.Of(side).open() {
			return seats.With(side, Seat{Player: player, Taken: true})
		}
	}
	return seats
}

func declineChallenge(g Game, by actor) outcome {
	switch player := by.player.ID; {
	case g.Challenges(player) != nil && g.inTournament():
		return forfeit(g, by.Moment, g.Challenges(player)[0].Mark, "declined the game")
	case g.Challenges(player) != nil:
		return callOff(&g, by.Moment)
	case g.Seats.X.Player.ID != player && g.Seats.O.Player.ID != player:
		return refuse(protocol.NotSeated, "You were not challenged to this game.")
	default:
		return refuse(protocol.Stale, "That challenge is no longer open.")
	}
}

func resign(g Game, by actor, r *protocol.Resign) outcome {
	side := g.sideOf(by.player.ID)
	switch {
	case r.Seq != nil && !g.hasReached(*r.Seq):
		return refuseSeq(&g, *r.Seq)
	case r.Detail != "" && !by.player.Bot:
		return refuse(protocol.BadRequest, `Only a bot can give a "detail" when it resigns. Leave it out.`)
	case side == rules.Empty && (g.Creator != by.player.ID || g.Status == protocol.Play):
		return refuseSpectator()
	case r.Seq != nil && *r.Seq < g.Seq:
		return refuse(protocol.Stale, "The game changed before your request to end it arrived. Look again.")
	case g.Status.Over():
		return refuseOver()
	case g.Status == protocol.Waiting && g.inTournament():
		return forfeit(g, by.Moment, side, cmp.Or(r.Detail, "declined the game"))
	case g.Status == protocol.Waiting:
		return callOff(&g, by.Moment)
	case r.Detail != "":
		return forfeit(g, by.Moment, side, r.Detail)
	default:
		return finish(g, by.Moment, protocol.Win, side.Other(), protocol.ReasonResign)
	}
}

// claim wins a matched game whose other player has gone.
func claim(g Game, by actor) outcome {
	side := g.sideOf(by.player.ID)
	if side == rules.Empty {
		return refuseSpectator()
	}
	if checked := checkInPlay(g, by, side); checked.refusal != nil {
		return checked
	}
	since := by.awaySince.Of(side.Other())
	switch wait := g.timerStart(since, by.Moment).Add(claimAfter).Sub(by.Now); {
	case !g.Matched:
		return refuse(protocol.NotAllowed, "Only a game against a stranger can be claimed. This one waits for your friend.")
	case since.IsZero():
		return refuse(protocol.NotAllowed, "Your opponent is here. You can claim once they have been away for a minute.")
	case wait > 0:
		early := refuse(protocol.NotAllowed, "Your opponent still has %d s to come back.", (wait+time.Second-1)/time.Second)
		early.refusal.RetryMs = int((wait + time.Millisecond - 1) / time.Millisecond)
		return early
	default:
		return award(g, by.Moment, side, protocol.ReasonAbandoned)
	}
}

// callOff ends a game without a result, unless it is over.
func callOff(g *Game, m Moment) outcome {
	if g.Status.Over() {
		return outcome{}
	}
	return finish(*g, m, protocol.Aborted, rules.Empty, protocol.ReasonCancelled)
}

// forfeit seats whoever has yet to sit down, since a result needs both players.
func forfeit(g Game, m Moment, side rules.Mark, detail string) outcome {
	g.Seats.X.Taken, g.Seats.O.Taken, g.Detail = true, true, detail
	return finish(g, m, protocol.Win, side.Other(), protocol.ReasonForfeit)
}
