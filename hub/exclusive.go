package hub

import "context"

// Claim is a program's wish to be the only one that plays as a player. Of two claims,
// the later holds. Sessions that make no claim are left alone.
type Claim struct {
	Player string `json:"player"`
	Since  int64  `json:"since"` // when the program first connected, in microseconds since 1970
}

// Claim closes the sessions of s's player that have an earlier claim, on every server.
// If another has a later claim, s is Replaced, and the caller must close it.
func (s *Session) Claim(ctx context.Context, since int64) {
	claim := Claim{Player: s.Player().ID, Since: since}
	s.claim.Store(&claim)
	laterHere := s.hub.ClaimLocally(claim)
	laterElsewhere := s.hub.config.Node.Claim(ctx, claim)
	if laterHere || laterElsewhere {
		s.replaced.Store(true)
	}
}

// Replaced reports whether a later claim has ended the session.
func (s *Session) Replaced() bool {
	return s.replaced.Load()
}

// ClaimLocally closes this server's sessions with an earlier claim, and reports
// whether one has a later.
func (h *Hub) ClaimLocally(claim Claim) (later bool) {
	for _, s := range h.SessionsOf(claim.Player) {
		switch held := s.claim.Load(); {
		case held == nil:
		case held.Since > claim.Since:
			later = true
		case held.Since < claim.Since:
			s.replaced.Store(true)
			s.Close()
		}
	}
	return later
}
