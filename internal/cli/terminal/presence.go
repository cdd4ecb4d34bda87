package terminal

import (
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// presenceLag is how long after a state its presence event may come.
const presenceLag = 2 * time.Second

// presenceState is which players are online in the game on show.
type presenceState struct {
	last   *protocol.Presence   // nil until there is one
	away   protocol.Sides[bool] // as the player has been told
	review <-chan time.Time     // when to apply last to a player who has just joined
}

func (v *view) handlePresence(presence *protocol.Presence) {
	if v.state != nil && presence.Game == v.state.Game {
		v.presence.last = presence
		v.reviewPresence()
	}
}

// seatsFilled has presence reviewed even if none comes: a player who joins and
// leaves at once does not change it.
func (v *view) seatsFilled() {
	v.presence.review = time.After(presenceLag)
}

// reviewPresence tells of a player who has gone or come back.
func (v *view) reviewPresence() {
	a := &v.presence
	if a.last == nil || v.state == nil || v.state.Status == protocol.Waiting {
		return
	}
	for _, side := range []rules.Mark{rules.X, rules.O} {
		away := !a.last.Online.Of(side)
		switch {
		case side == v.side() || away == a.away.Of(side):
		case away:
			v.screen.say("%s is away.", v.name(side))
		default:
			v.screen.say("%s is back.", v.name(side))
		}
		a.away = a.away.With(side, away)
	}
}
