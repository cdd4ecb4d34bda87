package game

import (
	"errors"

	"github.com/tictactoe/tictactoe/protocol"
)

// The errors of a store of games that are no fault of its own.
var (
	ErrNotFound = errors.New("not found")
	ErrConflict = errors.New("the stored game is not the one that was changed")
)

// Unavailable returns the refusal for a command that the store has failed.
func Unavailable() *protocol.Error {
	return &protocol.Error{
		Code:    protocol.Unavailable,
		Message: "The server cannot reach its database, or its other nodes, just now. Nothing is lost: try again in a moment.",
		RetryMs: 300, // about the time that a game takes to change nodes
	}
}

// NotFound returns the refusal for an id that names no game.
func NotFound() *protocol.Error {
	return protocol.NotFound.Errorf("There is no such game. Check that the link or id is complete.")
}

// The refusals that several commands share.
var (
	errSpectator   = protocol.NotSeated.Errorf("Only the players of this game can do that. You are watching it.")
	errOver        = protocol.NotPlaying.Errorf("This game is over.")
	errNotBegun    = protocol.NotPlaying.Errorf("This game has not begun. Wait for the other player to join.")
	errAtGameLimit = protocol.Limited.Errorf("You have too many unfinished games. Finish one or call one off first.")
)

func errFutureSeq(g *Game, seq int) error {
	return protocol.BadRequest.Errorf("You are out of step with this game. Open it again.").
		WithHint(`It has had no event %d; its last is %d. Send the "seq" of the last event that you saw.`, seq, g.Seq)
}

func errRuledOut(what protocol.Proposal) error {
	return protocol.NotAllowed.Errorf("A game in a tournament has no %s.", what)
}
