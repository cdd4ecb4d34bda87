package hub

import "github.com/tictactoe/tictactoe/internal/game"

// Seating says that a tournament has seated a person in a game. It is sent between nodes.
type Seating struct {
	Player string `json:"player"`
	Game   string `json:"game"`
}

func (h *Hub) seatPeople(g game.Game) {
	for _, seat := range []game.Seat{g.Seats.X, g.Seats.O} {
		if !seat.Player.Bot {
			seating := Seating{seat.Player.ID, g.ID}
			h.config.Node.Seat(seating)
			h.SeatLocally(seating)
		}
	}
}

// SeatLocally has the person's sessions on this server follow the game, unless they do.
func (h *Hub) SeatLocally(seating Seating) {
	for _, s := range h.SessionsOf(seating.Player) {
		if s.games.inbox(seating.Game) == nil {
			s.games.subscribe(seating.Game)
		}
	}
}
