package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Change is a game to save, and what happened to it.
type Change struct {
	Kind Kind
	Game Game
}

// Kind is what a change did.
type Kind uint8

// The kinds of change. Moved and TookBack change only the board, the clocks and the
// open offers, and play goes on.
const (
	Created Kind = iota + 1
	Moved
	TookBack
	Ended   // with a result or without; this happens once
	Updated // anything else, such as a seat or an offer
)

// change returns a numbered and dated copy of the game to edit, and the changes that hold it.
func (g *Game) change(kind Kind, now time.Time) (*Game, []Change) {
	changes := make([]Change, 1)
	changes[0].Kind = kind
	changes[0].Game = *g // apart, since a tuple would copy it through the stack
	next := &changes[0].Game
	next.Seq, next.ChangedAt = g.Seq+1, now
	return next, changes
}

// finish returns the change that ends the game.
func (g *Game) finish(m Moment, status protocol.Status, winner rules.Mark, reason protocol.Reason) []Change {
	next, changes := g.change(Ended, m.Now)
	next.end(m, status, winner, reason)
	return changes
}

// end gives the game a result, or none if status is Aborted.
func (g *Game) end(m Moment, status protocol.Status, winner rules.Mark, reason protocol.Reason) {
	g.TimeLeft = g.timeLeft(m, 0)
	g.RatingVoid = g.Policy.Rated && !g.Underway
	g.Status, g.Winner, g.Reason, g.Offers = status, winner, reason, nil
}
