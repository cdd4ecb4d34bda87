package room

import (
	"crypto/rand"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The players' last chatLines are kept in memory, until both have been away for chatLifetime.
const (
	chatLines    = 50
	chatLifetime = 10 * time.Minute
)

// chat sends a player's line only to players, and a spectator's only to spectators.
// The speaker gets it even if they do not follow.
func (r *room) chat(speaker Follower, text string) {
	line := protocol.ChatLine{Game: r.game.ID, From: speaker.Player(), Text: text, ID: rand.Text()}
	listeners := maps.Values(r.audience.spectators)
	if side := r.game.SideOf(line.From.ID); side != rules.Empty {
		listeners = slices.Values(r.audience.players)
		other := r.game.Seats.Of(side.Other())
		line.Undelivered = !other.TakenBy(line.From.ID) && !r.audience.online(other)
		r.history = append(r.history, line)
		r.history = slices.Delete(r.history, 0, max(0, len(r.history)-chatLines))
	}
	update, echoed := r.chatUpdate(&line), false
	for m := range listeners {
		m.Deliver(update)
		echoed = echoed || m.Follower == speaker
	}
	if !echoed {
		speaker.Deliver(update)
	}
}

// sendHistory gives a player's connection the recent lines. If that delivers any for
// the first time, all the players are told.
func (r *room) sendHistory(to Follower) {
	if len(r.history) == 0 || r.audience.player(to) == nil {
		return
	}
	to.Deliver(r.historyUpdate())
	delivered := false
	for i, line := range r.history {
		if line.Undelivered && line.From.ID != to.Player().ID {
			r.history[i].Undelivered, delivered = false, true
		}
	}
	if delivered {
		update := r.historyUpdate()
		for _, m := range r.audience.players {
			m.Deliver(update)
		}
	}
}

// historyUpdate has the speakers' names as they are now.
func (r *room) historyUpdate() delivery.Update {
	for i, line := range r.history {
		r.history[i].From = r.game.Seats.Of(r.game.SideOf(line.From.ID)).Player
	}
	return r.chatUpdate(&protocol.ChatHistory{Game: r.game.ID, Lines: r.history})
}

func (r *room) chatUpdate(event protocol.Event) delivery.Update {
	return delivery.Update{Game: r.game.ID, Data: encode(event), Kind: delivery.Chat}
}
