package hub

import (
	"context"
	"fmt"
	"runtime/debug"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// botRestartDelay keeps a house bot that always fails from spinning.
const botRestartDelay = time.Second

// startHouseBots gives each house bot of a game a session, which lasts as long as the
// room is awake.
func (h *Hub) startHouseBots(ctx context.Context, inbox *room.Inbox, g game.Game) {
	if g.Rematch != "" {
		return // the game is over and has its rematch, so a bot has nothing to answer
	}
	for _, bot := range h.config.HouseBots {
		if g.Seats.X.Player.ID != bot.Player.ID && g.Seats.O.Player.ID != bot.Player.ID {
			continue
		}
		h.children.Go(func() {
			for ctx.Err() == nil {
				err := h.runHouseBot(ctx, bot, inbox, g)
				if ctx.Err() == nil {
					h.config.Log.Error("a house bot failed", "bot", bot.Player.Name, "game", game.ShortID(g.ID), "error", err)
					wait.Sleep(ctx, botRestartDelay)
				}
			}
		})
	}
}

func (h *Hub) runHouseBot(ctx context.Context, bot HouseBot, inbox *room.Inbox, g game.Game) (err error) {
	s := h.newSession(&Limits{}, oneRoom{inbox}, func(protocol.Code) {})
	s.user = newUser(bot.Player, Limits{})
	defer func() {
		s.Close()
		if cause := recover(); cause != nil {
			err = fmt.Errorf("panic: %v\n%s", cause, debug.Stack())
		}
	}()

	welcome := &protocol.Welcome{Player: &bot.Player, Games: []string{}}
	if g.SideOf(bot.Player.ID) != rules.Empty {
		welcome.Games = []string{g.ID}
	}
	s.send(welcome)
	for _, challenge := range challengesOf(g, bot.Player.ID) {
		challenge.sendTo(s)
	}
	return bot.Play(ctx, s, g.Slot)
}

// oneRoom is a house bot's router. Through the directory, a late command could wake a
// room that had just gone to sleep.
type oneRoom struct {
	inbox *room.Inbox
}

func (r oneRoom) send(id string, m room.Message) {
	sent := id == r.inbox.GameID() && r.inbox.Post(m)
	if !sent {
		m.Reply(game.Unavailable())
	}
}
