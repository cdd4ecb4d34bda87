package hub

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// botRestartPause keeps a house bot that always fails from spinning.
const botRestartPause = time.Second

// seatHouseBots gives each house bot of a game a connection, which lasts as
// long as the room is awake.
func (h *Hub) seatHouseBots(ctx context.Context, home *room.Room, game room.Game) {
	if game.Rematch != "" {
		return // nothing is left to do, not even to accept one
	}
	for _, bot := range h.config.HouseBots {
		if game.Seats.X.Player.ID != bot.Player.ID && game.Seats.O.Player.ID != bot.Player.ID {
			continue
		}
		h.children.Go(func() {
			for {
				err := h.playHouseBot(ctx, bot, home, game)
				if ctx.Err() == nil {
					h.config.Log.Error("a house bot failed", "bot", bot.Player.Name, "game", room.ShortID(game.ID), "error", err)
				}
				if !sleep(ctx, botRestartPause) {
					return
				}
			}
		})
	}
}

func (h *Hub) playHouseBot(ctx context.Context, bot HouseBot, home *room.Room, game room.Game) (err error) {
	c := h.newClient(Limits{})
	c.account, c.home = newAccount(bot.Player, Limits{}), home
	defer func() {
		c.Close()
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()

	welcome := &protocol.Welcome{Player: &bot.Player, Games: []string{}}
	if game.Seats.X.Taken && game.Seats.X.Player.ID == bot.Player.ID ||
		game.Seats.O.Taken && game.Seats.O.Player.ID == bot.Player.ID {
		welcome.Games = []string{game.ID}
	}
	c.send(welcome)
	c.challenge(game.Challenges(bot.Player.ID))
	return bot.Play(ctx, c, game.Slot)
}

// challengeBots reaches the bots that are connected by socket. A house bot is
// challenged when the room loads.
func (h *Hub) challengeBots(game room.Game) {
	for id := range map[string]bool{game.Seats.X.Player.ID: true, game.Seats.O.Player.ID: true} {
		if challenges := game.Challenges(id); len(challenges) > 0 {
			h.challengeHere(id, challenges)
			h.tellPeers(notice{Bot: id, Challenges: challenges})
		}
	}
}

func (h *Hub) challengeHere(bot string, challenges []*protocol.Challenge) {
	for _, c := range h.roster.clientsOf(bot) {
		c.challenge(challenges)
	}
}

// repeatAllChallenges makes up for any that another node's message did not bring.
func (h *Hub) repeatAllChallenges(ctx context.Context) {
	for _, bot := range h.roster.bots() {
		for _, c := range h.roster.clientsOf(bot.ID) {
			_ = c.repeatChallenges(ctx) // if the store is away again, so will this be
		}
	}
}

// repeatChallenges tells a bot of the challenges that it has yet to answer.
func (c *Client) repeatChallenges(ctx context.Context) error {
	ids, err := c.hub.config.Store.FindGames(ctx, Filter{Invited: c.player().ID})
	if err != nil {
		return err
	}
	for _, id := range ids {
		game, err := c.hub.config.Store.LoadGame(ctx, id)
		if err != nil {
			return err
		}
		c.challenge(game.Challenges(c.player().ID))
	}
	return nil
}

func (c *Client) challenge(challenges []*protocol.Challenge) {
	for _, challenge := range challenges {
		if challenge.Tournament != "" {
			c.owedJoins.Add(1)
		}
		c.send(challenge)
	}
}
