package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// Actor is who sent a command, and when.
type Actor struct {
	Moment
	Player      protocol.Player
	AtGameLimit bool // the player may sit down at no further game

	TurnShown time.Time     // when followers were told of this turn, if known
	Held      time.Duration // for which the command has waited for the game's pace
}

// TooEarly is the error for a move that the game's pace holds back. Step again then.
type TooEarly struct {
	Until time.Time
}

func (TooEarly) Error() string { return "the move is ahead of the game's pace" }

// Step applies one command. It returns the game's change, and then any game that the
// change starts, to be saved together or not at all. It returns none for a command
// that has already taken effect. Any error is a [TooEarly], or a [*protocol.Error]
// that must not be written to.
func Step(g *Game, by Actor, command protocol.Command) ([]Change, error) {
	switch c := command.(type) {
	case *protocol.Move:
		return Move(g, &by, c)
	case *protocol.Swap:
		return swap(g, by)
	case *protocol.Join:
		return join(g, by)
	case *protocol.Resign:
		return resign(g, by, c)
	case *protocol.Claim:
		return claim(g, by)
	case *protocol.Offer:
		return offer(g, by, c)
	case *protocol.Accept:
		return accept(g, by, c.What)
	case *protocol.Withdraw:
		return withdraw(g, by, c.What)
	case *protocol.Decline:
		if c.What == protocol.ProposeChallenge {
			return declineChallenge(g, by)
		}
		return decline(g, by, c.What)
	default:
		return nil, protocol.BadRequest.Errorf("That command does not apply to a game.")
	}
}
