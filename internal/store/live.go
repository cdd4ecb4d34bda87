package store

import (
	"cmp"
	"context"
	"database/sql"
	"math"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// maxLiveNamed is fixed, so that there is one query to prepare.
const maxLiveNamed = 50

var numbersOfNamed = `SELECT number FROM games WHERE id IN (` + placeholders(strings.Repeat(",", maxLiveNamed-1), 1) + `)`

var listNamedAndNewest = selectGames + `WHERE number IN (` + numbersOfNamed + ` UNION ALL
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

var listNamed = selectGames + `WHERE number IN (` + numbersOfNamed + `)`

// LeadingGames returns up to 50 of a tournament's games in play, by the better of their
// players' places, and then the newest first.
func (s *Store) LeadingGames(ctx context.Context, tournament string, places map[string]int) (games []game.Game, err error) {
	type placed struct {
		id    string
		place int
	}
	inPlay, err := query(ctx, s, func(rows *sql.Rows) (g placed, err error) {
		var x, o string
		err = rows.Scan(&g.id, &x, &o)
		g.place = min(cmp.Or(places[x], math.MaxInt), cmp.Or(places[o], math.MaxInt))
		return g, err
	}, `SELECT id, x_player, o_player FROM games WHERE tournament = $1 AND unfinished = TRUE AND status = 'PLAY' ORDER BY number DESC`, tournament)
	if err != nil {
		return nil, err
	}
	slices.SortStableFunc(inPlay, func(a, b placed) int { return cmp.Compare(a.place, b.place) })
	ids := make([]any, maxLiveNamed)
	for i, g := range inPlay[:min(len(inPlay), maxLiveNamed)] {
		ids[i] = g.id
	}
	found, err := s.readGames(ctx, listNamed, ids...)
	for _, g := range found {
		if g.damage == nil && g.Status == protocol.Play {
			games = append(games, g.Game)
		}
	}
	slices.SortFunc(games, func(a, b game.Game) int { return slices.Index(ids, any(a.ID)) - slices.Index(ids, any(b.ID)) })
	return games, err
}
