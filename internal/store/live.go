package store

import (
	"context"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxLiveNamed is fixed, so that there is one query to prepare.
const maxLiveNamed = 50

var listNamedAndNewest = selectGames + `WHERE number IN (
	SELECT number FROM games WHERE id IN (` + placeholders(strings.Repeat(",", maxLiveNamed-1), 1) + `) UNION ALL
	SELECT number FROM (SELECT number FROM games WHERE public AND status = 'PLAY'` + offLadder + ` ORDER BY number DESC LIMIT 24) AS newest)
	` + offLadder + ` ORDER BY number DESC`

// LiveGames returns public games in play, newest first: those among the first 50 ids, and
// the 24 newest. It leaves out the ladder's.
func (s *Store) LiveGames(ctx context.Context, ids []string) (games []game.Game, err error) {
	args := make([]any, maxLiveNamed)
	for i, id := range ids[:min(len(ids), maxLiveNamed)] {
		args[i] = id
	}
	found, err := s.readGames(ctx, listNamedAndNewest, args...)
	for _, g := range found {
		if g.damage == nil && g.Policy.Public && g.Status == protocol.Play {
			games = append(games, g.Game)
		}
	}
	return games, err
}
