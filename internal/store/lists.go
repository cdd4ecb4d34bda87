package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
)

// Each of these queries reads an index, never the whole table.
const (
	findByKey = `SELECT id FROM games WHERE creator = $1 AND creator_key = $2`

	findUnfinished = `SELECT id FROM games WHERE number IN (
		SELECT number FROM games WHERE creator = $1 AND unfinished = TRUE UNION ALL
		SELECT number FROM games WHERE x_player = $1 AND unfinished = TRUE AND x_taken UNION ALL
		SELECT number FROM games WHERE o_player = $1 AND unfinished = TRUE AND o_taken) ORDER BY number DESC`

	findInvited = `SELECT id FROM games WHERE number IN (
		SELECT number FROM games WHERE x_player = $1 AND unfinished = TRUE AND NOT x_taken UNION ALL
		SELECT number FROM games WHERE o_player = $1 AND unfinished = TRUE AND NOT o_taken) ORDER BY number DESC`

	findBetweenHouse = `SELECT id FROM games WHERE unfinished AND x_house AND o_house AND tournament IS NULL ORDER BY number DESC`

	findDue = `SELECT id FROM games WHERE unfinished AND wake_at <= $1%s ORDER BY number DESC`

	listLive = selectGames + `WHERE public AND status = 'PLAY'` + offLadder + ` AND number < $1 ORDER BY number DESC LIMIT $2`

	listOfTournament = selectGames + `WHERE tournament = $1 AND unfinished = $2 AND number < $3 ORDER BY number DESC LIMIT $4`

	// onePage ends each branch of listOfPlayer, so that none reads more than a page.
	onePage = ` AND unfinished = $3 AND number < $4
		AND (public AND status <> 'WAITING' OR $2 IN (creator, x_player, o_player)) ORDER BY number DESC LIMIT $5`

	listOfPlayer = selectGames + `WHERE number IN (
		SELECT number FROM (SELECT number FROM games WHERE creator = $1` + onePage + `) AS made UNION ALL
		SELECT number FROM (SELECT number FROM games WHERE x_player = $1 AND x_taken` + onePage + `) AS x UNION ALL
		SELECT number FROM (SELECT number FROM games WHERE o_player = $1 AND o_taken` + onePage + `) AS o)
		ORDER BY number DESC LIMIT $5`

	// findScanEnd gives the number down to which no branch of listOfPlayer has more
	// than $4 games to look at, or 0.
	findScanEnd = `SELECT coalesce(max(number), 0) FROM (
		SELECT (SELECT number FROM games WHERE creator = $1` + nthBelow + `) AS number UNION ALL
		SELECT (SELECT number FROM games WHERE x_player = $1` + nthBelow + `) UNION ALL
		SELECT (SELECT number FROM games WHERE o_player = $1` + nthBelow + `)) AS ends`

	nthBelow = ` AND unfinished = $2 AND number < $3 ORDER BY number DESC LIMIT 1 OFFSET $4`
)

// listOfPlayerDownTo is listOfPlayer, but looks at no game whose number is below $6.
var listOfPlayerDownTo = strings.ReplaceAll(listOfPlayer, `number < $4`, `number < $4 AND number >= $6`)

// maxScanned bounds the search of a player's games for those that a viewer may see.
const maxScanned = 1000

// ErrBadCursor is the error for a [Listing.Next] that no page gave.
var ErrBadCursor = errors.New("not a place in a list of games")

// UnfinishedGames returns the ids of those that a player made or sits in, newest first.
func (s *Store) UnfinishedGames(ctx context.Context, player string) ([]string, error) {
	return s.ids(ctx, findUnfinished, player)
}

// ChallengesTo returns the ids of the games with a seat held for a bot.
func (s *Store) ChallengesTo(ctx context.Context, bot string) ([]string, error) {
	return s.ids(ctx, findInvited, bot)
}

// HouseGames returns the ids of the unfinished games between two house bots, outside tournaments.
func (s *Store) HouseGames(ctx context.Context) ([]string, error) {
	return s.ids(ctx, findBetweenHouse)
}

// DueGames returns the ids of the unfinished games whose WakeAt has come, other than
// those of another node.
func (s *Store) DueGames(ctx context.Context, now time.Time) ([]string, error) {
	return s.ids(ctx, fmt.Sprintf(findDue, s.db.Clauses.IfGameNotOthers), now.UnixMilli())
}

// GameByKey returns the game that a player made with a key, or [game.ErrNotFound].
func (s *Store) GameByKey(ctx context.Context, player, key string) (game.Game, error) {
	id, err := queryOne(ctx, s, game.ErrNotFound, sqldb.Value[string], findByKey, player, key)
	if err != nil {
		return game.Game{}, err
	}
	return s.LoadGame(ctx, id)
}

// Listing asks for a page of games.
type Listing struct {
	// Whose games, or of which tournament. With neither, the live public ones but the ladder's.
	Player, Tournament string
	Live               bool   // of theirs, only the unfinished
	Played             Played // of a player's, only these

	Viewer string // who asks, and may see their own waiting and private games
	Next   string // from the page before; "" for the first
	Limit  int
}

// cursor is where a page begins: below this number, in this part of the list.
type cursor struct {
	unfinished bool
	number     int64
}

// ListGames returns a page of games, unfinished ones first and then the newest
// first, and the Next of the page after it if there is one. A page ends early
// after a long run of games that the viewer may not see.
func (s *Store) ListGames(ctx context.Context, l Listing) (games []game.Game, next string, err error) {
	from, err := parseCursor(l.Next)
	if err != nil {
		return nil, "", err
	}
	found, next, err := s.list(ctx, l, from, l.Limit)
	if err != nil {
		return nil, "", err
	}
	for _, g := range found {
		if g.damage == nil { // a damaged game is left out, so that the list still loads
			games = append(games, g.Game)
		}
	}
	return games, next, nil
}

func (s *Store) list(ctx context.Context, l Listing, from cursor, count int) (found []gameRow, next string, err error) {
	var scanEnd int64
	switch {
	case l.Tournament != "":
		found, err = s.readGames(ctx, listOfTournament, l.Tournament, from.unfinished, from.number, count+1)
	case l.Player != "" && l.Played != (Played{}):
		found, scanEnd, err = s.listPlayed(ctx, l, from, count+1)
	case l.Player != "" && l.Viewer == l.Player:
		found, err = s.readGames(ctx, listOfPlayer, l.Player, l.Viewer, from.unfinished, from.number, count+1)
	case l.Player != "":
		scanEnd, err = s.number(ctx, findScanEnd, l.Player, from.unfinished, from.number, maxScanned)
		if err == nil {
			found, err = s.readGames(ctx, listOfPlayerDownTo, l.Player, l.Viewer, from.unfinished, from.number, count+1, scanEnd)
		}
	default:
		l.Live = true
		found, err = s.readGames(ctx, listLive, from.number, count+1)
	}
	switch {
	case err != nil:
		return nil, "", err
	case len(found) > count:
		return found[:count], cursor{from.unfinished, found[count].number + 1}.String(), nil
	case scanEnd > 0:
		return found, cursor{from.unfinished, scanEnd}.String(), nil
	case !from.unfinished || l.Live:
		return found, "", nil
	}
	finished, next, err := s.list(ctx, l, cursor{false, math.MaxInt64}, count-len(found))
	found = slices.DeleteFunc(found, func(g gameRow) bool { // it ended between the two reads
		return slices.ContainsFunc(finished, func(f gameRow) bool { return f.number == g.number })
	})
	return append(found, finished...), next, err
}

// readGames returns the games of a query that begins with selectGames. Each meets
// the query's conditions, and has every move that was saved before the call.
//
// The row of a game in play may be behind the journal. If the journal lacks the
// game, its moves may have gone to the row just after that was read, so the query
// runs again.
func (s *Store) readGames(ctx context.Context, text string, args ...any) ([]gameRow, error) {
	began, journaled := time.Now(), map[string]sqldb.Progress{}
	for {
		games, err := query(ctx, s, func(rows *sql.Rows) (gameRow, error) { return scanGame(rows, sqldb.Progress{}) }, text, args...)
		if err != nil {
			return nil, err
		}
		current := true
		for i := range games {
			g := &games[i]
			if g.Status != protocol.Play || g.damage != nil {
				continue
			}
			p, seen := journaled[g.ID]
			if !seen {
				var sure bool
				p, sure = s.db.Journal.Latest(g.ID)
				journaled[g.ID] = p
				current = current && (sure || g.ChangedAt.After(began))
			}
			if p.Seq > g.Seq {
				g.damage = restoreProgress(&g.Game, g.Board.Variant(), p)
			}
		}
		if current {
			return games, nil
		}
	}
}

func (c cursor) String() string {
	if c.unfinished {
		return fmt.Sprint("u", c.number)
	}
	return fmt.Sprint("f", c.number)
}

func parseCursor(text string) (cursor, error) {
	if text == "" {
		return cursor{true, math.MaxInt64}, nil
	}
	c := cursor{unfinished: text[0] == 'u'}
	_, err := fmt.Sscan(text[1:], &c.number)
	if err != nil || c.String() != text {
		return cursor{}, ErrBadCursor
	}
	return c, nil
}
