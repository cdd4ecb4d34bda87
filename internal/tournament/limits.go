package tournament

import (
	"cmp"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// longGame is the moves of both sides in a long game. On a board with more cells, games end
// no later, and bots spend their clocks no more slowly.
const longGame = 100

// Limits bounds what a server's users can ask for. A zero field is no bound.
type Limits struct {
	Running, RunningPerMaker int
	WaitingPerMaker          int
	GamesPerSecond           int // begun between bots, by all tournaments together

	// Of one tournament.
	ArenaEntrants                                          int // in place of Entrants
	Entrants, Games, Concurrency, ThinkMs, Nodes, MarginMs int
	RunningTime                                            time.Duration // after which it is stopped, until its maker resumes it
}

// DefaultLimits allow a class's round robin or an SPRT, and leave most of the server
// for people's games.
func DefaultLimits() Limits {
	return Limits{
		Running: 8, RunningPerMaker: 2, WaitingPerMaker: 5, GamesPerSecond: 50,
		ArenaEntrants: 1000, Entrants: 64, Games: 20_000, Concurrency: 32, ThinkMs: 5000, Nodes: 10_000_000, MarginMs: 60_000, RunningTime: 6 * time.Hour,
	}
}

// CheckSize refuses completed settings that ask for too much.
func (l Limits) CheckSize(s Settings) error {
	entrants, thinkMs, nodes, marginMs := len(s.Entrants), 0, 0, 0
	if s.Open { // the clock is for people, and a house bot keeps to ThinkMs
		thinkMs, s.Entrants = s.ThinkMs, nil
	}
	for _, entrant := range s.Entrants {
		budget := s.Budget(entrant)
		if budget.Clock != nil {
			budget.ThinkMs = shareOf(*budget.Clock, min(s.Width*s.Height, longGame))
		}
		thinkMs, nodes, marginMs = max(thinkMs, budget.ThinkMs), max(nodes, budget.Nodes), budget.MarginMs
	}
	for _, bound := range []struct {
		what        string
		asked, most int
	}{
		{"entrants", entrants, l.mostEntrants(s)},
		{"ms of play", s.DurationMs, int(l.RunningTime.Milliseconds())},
		{"games in all", s.planned(), l.Games},
		{"games at once", s.Concurrency, l.Concurrency},
		{"ms to think", thinkMs, l.ThinkMs},
		{"nodes for a move", nodes, l.Nodes},
		{"ms of margin", marginMs, l.MarginMs},
	} {
		if bound.most > 0 && bound.asked > bound.most {
			return protocol.Limited.Errorf("On this server a tournament can have at most %d %s, not %d.", bound.most, bound.what, bound.asked)
		}
	}
	return nil
}

func (l Limits) mostEntrants(s Settings) int {
	if s.Format == Arena {
		return cmp.Or(l.ArenaEntrants, maxArenaEntrants)
	}
	return cmp.Or(l.Entrants, maxEntrants)
}

// CheckWaiting refuses a maker one more open tournament beside those that they have yet to start.
func (l Limits) CheckWaiting(waiting int) error {
	if l.WaitingPerMaker > 0 && waiting >= l.WaitingPerMaker {
		return protocol.Limited.Errorf("You have %d tournaments that wait to start. Start one, or call it off.", waiting)
	}
	return nil
}

// CheckRunning refuses one more tournament beside those that are running.
func (l Limits) CheckRunning(running []Ref, maker string) error {
	own := 0
	for _, other := range running {
		if other.Maker == maker {
			own++
		}
	}
	switch {
	case l.RunningPerMaker > 0 && own >= l.RunningPerMaker:
		return protocol.Limited.Errorf("You have %d tournaments running. Stop one, or wait for it to finish.", own)
	case l.Running > 0 && len(running) >= l.Running:
		return protocol.Limited.Errorf("This server is running as many tournaments as it can. Try again when one has finished.")
	}
	return nil
}
