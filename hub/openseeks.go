package hub

import (
	"context"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/hub/internal/match"
)

const (
	maxOpenSeeks      = 50
	maxSeeksPerPlayer = 3 // in the list, so that one player cannot fill it

	// maxSeeksChecked bounds the reads of the store, which tells whether a seeker is busy.
	maxSeeksChecked = 200
)

// OpenSeeks returns the seeks on any server that could be matched now, the oldest first.
// It leaves out those of a server that does not answer.
func (h *Hub) OpenSeeks(ctx context.Context) []Seek {
	seeks := append(h.config.Node.RemoteSeeks(ctx), h.LocalSeeks(ctx)...)
	slices.SortStableFunc(seeks, func(a, b Seek) int { return a.Since.Compare(b.Since) })
	return shortlist(seeks, maxOpenSeeks)
}

// LocalSeeks is like OpenSeeks, for this server alone.
func (h *Hub) LocalSeeks(ctx context.Context) (open []Seek) {
	request := listSeeks{make(chan []Seek, 1)}
	running := h.matches.send(request)
	if !running {
		return nil
	}
	for _, seek := range shortlist(<-request.reply, maxSeeksChecked) {
		if len(open) < maxOpenSeeks && !h.occupied(ctx, seek.Player, seek.Since) {
			open = append(open, seek)
		}
	}
	return open
}

// available returns the seeks that can be matched now, with their players' current names.
func (m *matchmaker) available(entries []*match.Entry[*Session]) (seeks []Seek) {
	now := time.Now()
	for _, entry := range entries {
		if m.pool.Available(entry, now) {
			seeks = append(seeks, Reservation{entry}.Seek())
		}
	}
	return seeks
}

// shortlist returns the first seeks, without the same one from a player's second connection.
func shortlist(seeks []Seek, limit int) (listed []Seek) {
	termsOf := map[string][]match.Terms{} // by player
	for _, seek := range seeks {
		terms := termsOf[seek.Player.ID]
		if len(listed) < limit && len(terms) < maxSeeksPerPlayer && !slices.Contains(terms, seek.Terms) {
			listed, termsOf[seek.Player.ID] = append(listed, seek), append(terms, seek.Terms)
		}
	}
	return listed
}
