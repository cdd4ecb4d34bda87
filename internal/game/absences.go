package game

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Absences is when the players stopped following the game. It is not saved. A nil
// one can be read, and says that nobody has left.
type Absences struct {
	left     protocol.Sides[time.Time] // zero while that side follows
	returned protocol.Sides[time.Time]
}

// Note records whether a side is away now.
func (a *Absences) Note(side rules.Mark, away bool, now time.Time) {
	switch wasAway := !a.left.Of(side).IsZero(); {
	case away && !wasAway:
		a.left = a.left.With(side, now)
	case wasAway && !away:
		a.left, a.returned = a.left.With(side, time.Time{}), a.returned.With(side, now)
	}
}

// LastLeft returns when the later of the absent sides left, or the zero time if neither is absent.
func (a *Absences) LastLeft() time.Time {
	x, o := a.awaySince(rules.X), a.awaySince(rules.O)
	if o.After(x) {
		return o
	}
	return x
}

// awaySince is the zero time while the side follows.
func (a *Absences) awaySince(side rules.Mark) time.Time {
	if a == nil {
		return time.Time{}
	}
	return a.left.Of(side)
}

// cameBack returns when the side last returned, or the zero time.
func (a *Absences) cameBack(side rules.Mark) time.Time {
	if a == nil {
		return time.Time{}
	}
	return a.returned.Of(side)
}
