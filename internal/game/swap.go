package game

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// swap exchanges the players, with their clocks. The board stays, so O is still on turn.
func swap(g *Game, by Actor) ([]Change, error) {
	switch side := g.SideOf(by.Player.ID); {
	case side == rules.Empty:
		return nil, errSpectator
	case !g.Policy.Swap:
		return nil, protocol.NotAllowed.Errorf("This game does not have the swap rule.")
	case g.Swapped && g.Seats.X.TakenBy(by.Player.ID):
		return nil, nil
	case g.Status != protocol.Play:
		return nil, g.checkInPlay()
	case g.Swapped || len(g.Moves) != 1:
		return nil, protocol.NotAllowed.Errorf("Sides can be swapped only once, right after the first move.")
	case side != rules.O:
		return nil, protocol.NotYourTurn.Errorf("You made the first move, so it is your opponent who may swap.")
	}
	next, changes := g.change(Updated, by.Now)
	next.endTurn(by.Moment)
	next.Seats, next.TimeLeft, next.Swapped = exchanged(g.Seats), exchanged(next.TimeLeft), true
	next.Spent = nil
	return changes, nil
}

func exchanged[T any](s protocol.Sides[T]) protocol.Sides[T] {
	return protocol.Sides[T]{X: s.O, O: s.X}
}
