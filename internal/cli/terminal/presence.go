package terminal

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// presenceLag is how long after a state the server's word on presence may come.
const presenceLag = 2 * time.Second

// attendance is who is at the game on show.
type attendance struct {
	last   *protocol.Presence   // nil until there is one
	away   protocol.Sides[bool] // as the player has been told
	review <-chan time.Time     // when to take last for true of a new seat
}

func (t *table) presence(presence *protocol.Presence) {
	if t.state != nil && presence.Game == t.state.Game {
		t.attendance.last = presence
		t.reviewPresence()
	}
}

// seatsFilled has presence reviewed even if none comes: a guest who joins and
// leaves at once does not change it.
func (t *table) seatsFilled() {
	t.attendance.review = time.After(presenceLag)
}

// reviewPresence tells of a player who has gone or come back.
func (t *table) reviewPresence() {
	a := &t.attendance
	if a.last == nil || t.state == nil || t.state.Status == protocol.Waiting {
		return
	}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		away := !a.last.Online.Of(side)
		switch {
		case side == t.side() || away == a.away.Of(side):
		case away:
			t.screen.say("%s is away.", t.name(side))
		default:
			t.screen.say("%s is back.", t.name(side))
		}
		a.away = a.away.With(side, away)
	}
}
