package backend

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// recentChange is how long a game is featured after a change, though no player follows it.
const recentChange = 10 * time.Second

// Featured returns the public games that are being played now, in the order of
// [hub.SortForViewers] and then the newest first. It may wait for other nodes. The caller
// must not change the list.
func (b *Backend) Featured(ctx context.Context) (GameList, error) {
	return b.gameLists.Get(ctx, share.Key{Name: "featured"}, func() (GameList, error) {
		attended := b.Hub.Attended(ctx)
		return priority.Build(ctx, b.Builders, func() (GameList, error) { return b.readFeatured(ctx, attended) })
	})
}

func (b *Backend) readFeatured(ctx context.Context, attended []room.LiveGame) (GameList, error) {
	var ids []string
	attendance := map[string]room.Attendance{}
	for _, g := range attended {
		ids, attendance[g.ID] = append(ids, g.ID), g.Attendance
	}
	games, err := b.Store.LiveGames(ctx, ids)
	if err != nil {
		return GameList{}, err
	}
	var live []room.LiveGame
	byID := map[string]game.Game{}
	for _, g := range games {
		if attendance[g.ID] != room.Deserted || time.Since(g.ChangedAt) < recentChange {
			live, byID[g.ID] = append(live, room.LiveGame{ID: g.ID, Tournament: g.Slot.Tournament, Attendance: attendance[g.ID]}), g
		}
	}
	list := GameList{Games: []*protocol.State{}}
	for _, g := range hub.SortForViewers(live)[:min(len(live), hub.MaxAttended)] {
		list.Games = append(list.Games, b.Hub.State(byID[g.ID]))
	}
	return list, nil
}
