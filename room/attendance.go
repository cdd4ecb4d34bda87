package room

import (
	"maps"
	"slices"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// Attendance is how many of a game's players follow it. House bots are not counted, so a
// game between two is fully attended.
type Attendance int

// The attendances, from least to most.
const (
	Deserted Attendance = iota
	OneAway
	FullyAttended
)

// LiveGame is a public game in play. It is sent between nodes.
type LiveGame struct {
	ID         string     `json:"id"`
	Tournament string     `json:"tournament,omitempty"`
	CreatedAt  time.Time  `json:"createdAt"`
	Attendance Attendance `json:"attendance"`
}

// AttendedGames is the public games in play on this server that are not deserted. Their
// rooms keep it up to date. The zero value is ready to use.
type AttendedGames struct {
	mu    sync.Mutex
	games map[*room]LiveGame
}

// All returns the games in no order.
func (a *AttendedGames) All() []LiveGame {
	a.mu.Lock()
	defer a.mu.Unlock()
	return slices.Collect(maps.Values(a.games))
}

func (a *AttendedGames) set(r *room, g LiveGame) {
	a.mu.Lock()
	defer a.mu.Unlock()
	if g.Attendance == Deserted {
		delete(a.games, r)
		return
	}
	if a.games == nil {
		a.games = map[*room]LiveGame{}
	}
	a.games[r] = g
}

// attendance is Deserted for a game that is private or not in play.
func (r *room) attendance() Attendance {
	if !r.game.Policy.Public || r.game.Status != protocol.Play {
		return Deserted
	}
	present, away := 0, 0
	for _, seat := range [...]game.Seat{r.game.Seats.X, r.game.Seats.O} {
		switch {
		case seat.House:
		case r.audience.online(seat):
			present++
		default:
			away++
		}
	}
	switch {
	case away == 0:
		return FullyAttended
	case present > 0:
		return OneAway
	default:
		return Deserted
	}
}

func (r *room) reportAttendance(attendance Attendance) {
	if attendance != r.reportedAttendance {
		r.reportedAttendance = attendance
		r.config.Attended.set(r, LiveGame{r.game.ID, r.game.Slot.Tournament, r.game.CreatedAt, attendance})
	}
}
