package hub

import (
	"context"
	"sync/atomic"
)

// Claim is a program's wish to be the only one that plays as a player. Of two claims,
// the later holds. Sessions that make no claim are left alone.
type Claim struct {
	Player string `json:"player"`
	Since  int64  `json:"since"` // when the program first connected, in microseconds since 1970
}

// HeldClaim is the claim of one session.
type HeldClaim struct {
	since    int64
	replaced atomic.Bool
}

// Replaced reports whether a later claim has ended the session. A nil claim never is.
func (c *HeldClaim) Replaced() bool {
	return c != nil && c.replaced.Load()
}

// Claim closes the sessions of s's player that have an earlier claim, on every server.
// If another has a later claim, the result is already replaced, and the caller must close s.
func (h *Hub) Claim(ctx context.Context, s *Session, since int64) *HeldClaim {
	held := &HeldClaim{since: since}
	h.roster.addClaim(s, held)
	claim := Claim{Player: s.user.player().ID, Since: since}
	laterHere := h.ClaimLocally(claim)
	laterElsewhere := h.config.Node.Claim(ctx, claim)
	if laterHere || laterElsewhere {
		held.replaced.Store(true)
	}
	return held
}

// ClaimLocally closes this server's sessions with an earlier claim, and reports
// whether one has a later.
func (h *Hub) ClaimLocally(claim Claim) (later bool) {
	for s, held := range h.roster.claimsOf(claim.Player) {
		later = later || held.since > claim.Since
		if held.since < claim.Since {
			held.replaced.Store(true)
			s.Close()
		}
	}
	return later
}
