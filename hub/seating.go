package hub

import "github.com/tictactoe/tictactoe/internal/game"

// Seating says that a tournament has seated a person in a game. It is sent between nodes.
type Seating struct {
	Player     string `json:"player"`
	Tournament string `json:"tournament"`
	Game       string `json:"game"`
}

func (h *Hub) seatPeople(g game.Game) {
	for _, seat := range []game.Seat{g.Seats.X, g.Seats.O} {
		if !seat.Player.Bot {
			seating := Seating{seat.Player.ID, g.Slot.Tournament, g.ID}
			h.config.Node.Seat(seating)
			h.SeatLocally(seating)
		}
	}
}

// SeatLocally has the person's sessions on this server follow the game, in place of
// their last in that tournament. A seating that is repeated changes nothing.
func (h *Hub) SeatLocally(seating Seating) {
	for _, s := range h.SessionsOf(seating.Player) {
		last := s.games.swapSeat(seating)
		if last == seating.Game {
			continue
		}
		_ = s.games.leave(last) // if that fails, the session only follows a game that is over
		if s.games.inbox(seating.Game) == nil {
			s.games.subscribe(seating.Game)
		}
	}
}

func (s *subscriptions) swapSeat(seating Seating) (last string) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.seatedAt == nil {
		s.seatedAt = map[string]string{}
	}
	last = s.seatedAt[seating.Tournament]
	s.seatedAt[seating.Tournament] = seating.Game
	return last
}
