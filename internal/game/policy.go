package game

import "time"

// Policy is what a game allows and demands. Whoever creates the game sets it, and a
// rematch inherits it. The zero Policy is a private game between friends.
type Policy struct {
	Public      bool // it is listed while in play
	Rated       bool // its result changes ratings, once each side has moved
	Claimable   bool // a player can claim the win once the other has been away for a minute
	NoTakebacks bool
	NoRematch   bool
	Swap        bool // O may take X's side in place of replying to the first move
	EarlyTie    bool // it is a tie as soon as neither side can make a line

	// Compulsory makes it a forfeit to decline the game or to stay away. With a clock,
	// staying away is only missing the FirstMoveTime. In return, taking a seat counts
	// against none of the player's limits.
	Compulsory bool

	// Pace is the least time between moves while both seats hold bots.
	Pace time.Duration

	// FirstMoveTime, if set, aborts the game when a side's first move takes longer. If
	// the game is compulsory, that side forfeits it.
	FirstMoveTime time.Duration
}
