package hub

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/room"
)

// MaxAttended is the most games that [Hub.Attended] returns.
const MaxAttended = 50

// Attended returns the public games in play on any server that have a player there, in
// the order of [SortForViewers].
func (h *Hub) Attended(ctx context.Context) []room.LiveGame {
	return firstForViewers(append(h.config.Node.RemoteAttended(ctx), h.LocalAttended()...))
}

// LocalAttended is like Attended, for the games that this server owns.
func (h *Hub) LocalAttended() []room.LiveGame {
	return firstForViewers(h.rooms.roomConfig.Attended.All())
}

func firstForViewers(games []room.LiveGame) []room.LiveGame {
	slices.SortFunc(games, func(a, b room.LiveGame) int {
		return cmp.Or(b.CreatedAt.Compare(a.CreatedAt), cmp.Compare(a.ID, b.ID))
	})
	games = SortForViewers(games)
	return games[:min(len(games), MaxAttended)]
}

// SortForViewers puts the best attended games first, and keeps the order of equals. All but
// the first game of each tournament go after the other games that are not deserted.
func SortForViewers(games []room.LiveGame) []room.LiveGame {
	slices.SortStableFunc(games, func(a, b room.LiveGame) int { return cmp.Compare(b.Attendance, a.Attendance) })
	var first, further, deserted []room.LiveGame
	tournaments := map[string]bool{}
	for _, g := range games {
		switch {
		case g.Attendance == room.Deserted:
			deserted = append(deserted, g)
		case g.Tournament != "" && tournaments[g.Tournament]:
			further = append(further, g)
		default:
			first, tournaments[g.Tournament] = append(first, g), true
		}
	}
	return slices.Concat(first, further, deserted)
}
