package room

import (
	"crypto/rand"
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
	listeners := r.audience.spectators
	if side := r.game.SideOf(line.From.ID); side != rules.Empty {
		listeners = r.audience.players
		other := r.game.Seats.Of(side.Other())
		line.Undelivered = !other.TakenBy(line.From.ID) && !r.audience.online(other)
		r.history = append(r.history, line)
		r.history = slices.Delete(r.history, 0, max(0, len(r.history)-chatLines))
	}
	update := r.chatUpdate(&line)
	for f := range listeners {
		f.Deliver(update)
	}
	if listeners[speaker] == nil {
		speaker.Deliver(update)
	}
}

// sendHistory gives a player's connection the recent lines. If that delivers any for
// the first time, all the players are told.
func (r *room) sendHistory(to Follower) {
	if len(r.history) == 0 || r.audience.players[to] == nil {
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
		for f := range r.audience.players {
			f.Deliver(update)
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
