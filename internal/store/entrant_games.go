package store

import (
	"context"
	"database/sql"
	"math"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// maxSlotsScanned bounds the search of a tournament's games for those of one entrant.
const maxSlotsScanned = 50_000

// entrantSits is a condition on a seat, in a query that begins with selectGames.
func entrantSits(seat, entrant string) string {
	return entrant + ` IN (` + seat + `.id, coalesce(nullif(` + seat + `_label, ''), CASE WHEN ` + seat + `.bot THEN ` + seat + `.name END))`
}

var listOfEntrant = selectGames + `WHERE tournament = $1 AND status <> 'ABORTED' AND slot BETWEEN $2 AND $3 AND (
	` + entrantSits("x", "$4") + ` AND ($5 = '' OR ` + entrantSits("o", "$5") + `) OR
	` + entrantSits("o", "$4") + ` AND ($5 = '' OR ` + entrantSits("x", "$5") + `)) ORDER BY slot LIMIT $6`

// EntrantListing asks for a page of one entrant's games in a tournament. An entrant is
// a player's id, or the name under which a bot plays.
type EntrantListing struct {
	Tournament        string
	Entrant, Opponent string // Opponent is "" for any
	From, Limit       int    // From is a slot
}

// GamesOfEntrant returns a page of games in the order of their slots, and the From of the
// next page, or 0. A page ends early after a long run of other games, and leaves out those
// that are cancelled or damaged.
func (s *Store) GamesOfEntrant(ctx context.Context, l EntrantListing) (games []game.Game, next int, err error) {
	from := min(l.From, math.MaxInt32-maxSlotsScanned)
	last := from + maxSlotsScanned - 1
	found, err := s.readGames(ctx, listOfEntrant, l.Tournament, from, last, l.Entrant, l.Opponent, l.Limit+1)
	if err != nil {
		return nil, 0, err
	}
	for _, g := range found[:min(len(found), l.Limit)] {
		if g.damage == nil {
			games = append(games, g.Game)
		}
	}
	if len(found) > l.Limit {
		return games, found[l.Limit].Slot.Number, nil
	}
	following, err := s.number(ctx, `SELECT coalesce(min(slot), 0) FROM games WHERE tournament = $1 AND status <> 'ABORTED' AND slot > $2`, l.Tournament, last)
	return games, int(following), err
}

// EntryOf returns a player's entry in an open tournament, without Begun and Entrants.
// It returns [tournament.ErrNotFound] if they have none.
func (s *Store) EntryOf(ctx context.Context, id, player string) (tournament.Entry, error) {
	var settings []byte
	entry, err := queryOne(ctx, s, tournament.ErrNotFound, func(rows *sql.Rows) (e tournament.Entry, err error) {
		err = rows.Scan(&e.Status, &settings, &e.State)
		return e, err
	}, `SELECT status, settings, state FROM entrants JOIN tournaments ON id = tournament WHERE tournament = $1 AND player = $2`, id, player)
	if err != nil {
		return entry, err
	}
	var report tournament.Report
	err = report.Decode(settings, []byte("{}"))
	entry.Settings = report.Settings
	return entry, err
}
