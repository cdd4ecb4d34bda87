package room

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// actor is who sent a command, and when.
type actor struct {
	Moment
	player  protocol.Player
	crowded bool // the player may sit down at no further game
}

// outcome is what a step asks the room to do. The zero outcome is success with
// nothing to change.
type outcome struct {
	refusal *protocol.Error

	// save holds the game after the change, and then any game that the change
	// starts. They are saved together or not at all.
	save []Game

	// turn, if set, announces the change in place of the whole state.
	turn *protocol.Turn

	// notBefore, if set, says that the command is early: step again then.
	notBefore time.Time
}

// step applies one command to a game. It has no clock, channel or I/O.
//
// A move is read through the pointer and copied once. Each copy on the stack is
// one that every room keeps space for.
func step(g *Game, by actor, command protocol.Command) outcome {
	if m, ok := command.(*protocol.Move); ok {
		return move(g, by, m)
	}
	return stepOther(*g, by, command)
}

func stepOther(g Game, by actor, command protocol.Command) outcome {
	switch c := command.(type) {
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
	case *protocol.Decline:
		if c.What == protocol.ProposeChallenge {
			return declineChallenge(g, by)
		}
		return decline(g, by, c.What)
	case *protocol.Withdraw:
		return withdraw(g, by, c.What)
	default:
		return refuse(protocol.BadRequest, "That command does not apply to a game.")
	}
}

// change numbers and dates a changed game.
func change(g Game, now time.Time) outcome {
	g.Seq++
	g.ChangedAt = now
	return outcome{save: []Game{g}}
}

// finish is the change that ends a game.
func finish(g Game, m Moment, status protocol.Status, winner rules.Mark, reason protocol.Reason) outcome {
	g.end(m, status, winner, reason)
	return change(g, m.Now)
}

func refuse(code protocol.Code, format string, args ...any) outcome {
	return outcome{refusal: code.Errorf(format, args...)}
}

func refuseSpectator() outcome {
	return refuse(protocol.NotSeated, "Only the players of this game can do that. You are watching it.")
}

func refuseOver() outcome {
	return refuse(protocol.NotPlaying, "This game is over.")
}

func refuseWaiting() outcome {
	return refuse(protocol.NotPlaying, "This game has not begun. Wait for the other player to join.")
}

func refuseSeq(g *Game, seq int) outcome {
	return refuse(protocol.BadRequest,
		`This game has had no event %d; its last is %d. Send the "seq" of the last event that you saw.`, seq, g.Seq)
}

func refuseCrowded() outcome {
	return refuse(protocol.Limited, "You have too many unfinished games. Finish one or call one off first.")
}

func (g *Game) hasReached(seq int) bool {
	return seq >= 0 && seq <= g.Seq
}
