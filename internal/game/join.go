package game

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func join(g *Game, by Actor) ([]Change, error) {
	seats := seatsAfterJoining(g, by.Player)
	switch {
	case seats == g.Seats && g.SideOf(by.Player.ID) != rules.Empty:
		return nil, nil
	case seats == g.Seats:
		return nil, protocol.GameFull.Errorf("Both seats of this game are taken. You can watch it.")
	case g.Status.Over():
		return nil, protocol.NotPlaying.Errorf("This game was called off. Ask for a new invitation, or start a game.")
	case by.AtGameLimit && g.Creator != by.Player.ID && !g.Policy.Compulsory:
		return nil, errAtGameLimit
	}
	next, changes := g.change(Updated, by.Now)
	next.Seats, next.Status, next.TurnBegan = seats, statusOfSeats(seats), by.Now
	return changes, nil
}

// seatsAfterJoining gives a player every seat that is held for them, or else,
// if they have no seat, the first that is open.
func seatsAfterJoining(g *Game, player protocol.Player) protocol.Sides[Seat] {
	seats := g.Seats
	for _, side := range sides {
		if seat := seats.Of(side); seat.heldFor(player.ID) {
			seat.Taken = true
			seats = seats.With(side, seat)
		}
	}
	if seats != g.Seats || g.SideOf(player.ID) != rules.Empty {
		return seats
	}
	for _, side := range sides {
		if seats.Of(side).open() {
			return seats.With(side, Seat{Player: player, Taken: true})
		}
	}
	return seats
}

func declineChallenge(g *Game, by Actor) ([]Change, error) {
	switch challenges := g.Challenges(by.Player.ID); {
	case challenges != nil && g.Policy.Compulsory:
		return forfeit(g, by.Moment, challenges[0].Mark, "declined the game"), nil
	case challenges != nil:
		return Cancel(g, by.Moment), nil
	case g.Seats.X.Player.ID != by.Player.ID && g.Seats.O.Player.ID != by.Player.ID:
		return nil, protocol.NotSeated.Errorf("You were not challenged to this game.")
	default:
		return nil, protocol.Stale.Errorf("That challenge is no longer open.")
	}
}
