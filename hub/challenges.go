package hub

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// Challenge is an event for every session of a bot. It is sent between nodes.
type Challenge struct {
	Bot        string              `json:"bot"`
	Event      *protocol.Challenge `json:"event"`
	Compulsory bool                `json:"compulsory,omitempty"`
}

func challengesOf(g game.Game, bot string) (challenges []Challenge) {
	for _, event := range g.Challenges(bot) {
		challenges = append(challenges, Challenge{bot, event, g.Policy.Compulsory})
	}
	return challenges
}

func (c Challenge) sendTo(sessions ...*Session) {
	for _, s := range sessions {
		if c.Compulsory {
			s.freeJoins.Add(1)
		}
		s.send(c.Event)
	}
}

// challengeBots reaches the bots that are connected by socket. A house bot is
// challenged when the room loads.
func (h *Hub) challengeBots(g game.Game) {
	for _, bot := range slices.Compact([]string{g.Seats.X.Player.ID, g.Seats.O.Player.ID}) {
		for _, challenge := range challengesOf(g, bot) {
			h.ChallengeLocally(challenge)
			h.config.Node.Challenge(challenge)
		}
	}
}

// ChallengeLocally sends a challenge to its bot's sessions on this server.
func (h *Hub) ChallengeLocally(c Challenge) {
	c.sendTo(h.SessionsOf(c.Bot)...)
}

// repeatChallenges sends a bot's sessions the challenges that it has yet to answer.
func (h *Hub) repeatChallenges(ctx context.Context, bot string, sessions ...*Session) error {
	ids, err := h.config.Store.ChallengesTo(ctx, bot)
	if err != nil {
		return err
	}
	for _, id := range ids {
		g, err := h.config.Store.LoadGame(ctx, id)
		if err != nil {
			return err
		}
		for _, challenge := range challengesOf(g, bot) {
			challenge.sendTo(sessions...)
		}
	}
	return nil
}
