package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The columns of a game, by how often they change. See [sqldb.Progress] for the rest.
const (
	fixedColumns = `id, width, height, line_length, rule, creator, creator_key, public, matched, pace_ms, opening_moves,
		rematch_of, created_at, initial_ms, increment_ms, move_ms, x_score, o_score, tournament, slot, round, think_ms, seed, budgets, ` + policyColumns
	policyColumns = `rated, claimable, no_takebacks, no_rematch, compulsory, first_move_ms, early_tie, swap`
	otherColumns  = `x_player, x_taken, x_house, x_label, o_player, o_taken, o_house, o_label,
		status, unfinished, winner, reason, detail, rematch, rating_void, spent_offers, swapped`
)

const (
	changingColumns = sqldb.ProgressColumns + ", " + otherColumns
	allColumns      = fixedColumns + ", " + changingColumns
)

var (
	insertGame = `INSERT INTO games (` + allColumns + `) VALUES (` + placeholders(allColumns, 1) + `) ON CONFLICT DO NOTHING`
	updateGame = `UPDATE games SET (` + changingColumns + `) = (` + placeholders(changingColumns, 4) + `) WHERE id = $1 AND seq BETWEEN $2 AND $3`
)

func placeholders(columns string, first int) string {
	numbered := strings.Split(columns, ",")
	for i := range numbered {
		numbered[i] = fmt.Sprint("$", first+i)
	}
	return strings.Join(numbered, ", ")
}

// SaveGames commits all of the changes or none. Each game must be new, or one Seq
// ahead of its stored self; otherwise it is [game.ErrConflict].
func (s *Store) SaveGames(ctx context.Context, changes ...game.Change) error {
	return asConflict(s.submit(ctx, func(tx *sqldb.Tx) error { return s.saveChanges(tx, changes) }))
}

// StartSaving is like SaveGames, but returns at once, and gives the result to then. That
// mostly runs on the writer, so it must not wait, or call the store.
func (s *Store) StartSaving(ctx context.Context, changes []game.Change, then func(error)) {
	s.start(ctx, func(tx *sqldb.Tx) error { return s.saveChanges(tx, changes) }, func(err error) { then(asConflict(err)) })
}

func asConflict(err error) error {
	if errors.Is(err, sqldb.ErrUnchanged) {
		return game.ErrConflict
	}
	return err
}

func (s *Store) saveChanges(tx *sqldb.Tx, changes []game.Change) error {
	err := tx.AllOrNone(len(changes), func(i int) error { return s.saveChange(tx, changes[i].Kind, &changes[i].Game) })
	if err != nil {
		return err
	}
	for i := range changes {
		if g := &changes[i].Game; g.Status == protocol.Play {
			s.db.Journal.Add(g.ID, progressOf(g))
		} else {
			s.db.Journal.Remove(g.ID)
		}
	}
	return nil
}

func (s *Store) saveChange(tx *sqldb.Tx, kind game.Kind, g *game.Game) (err error) {
	plain := kind == game.Moved || kind == game.TookBack // only its progress has changed
	oldest := g.Seq - 1                                  // the least Seq that its row may have
	switch journaled := s.db.Journal.Seq(g.ID); {
	case kind == game.Created:
		return tx.Change(insertGame, slices.Concat(fixedValues(g), progressOf(g).Values(), otherValues(g))...)
	case journaled >= g.Seq:
		return sqldb.ErrUnchanged
	case journaled == g.Seq-1 && plain:
		return nil // the journal is enough
	case journaled == g.Seq-1:
		oldest = 1
	}
	values := append([]any{g.ID, oldest, g.Seq - 1}, progressOf(g).Values()...)
	if plain {
		return tx.Change(sqldb.UpdateProgress+s.db.Clauses.IfGameOwned, values...)
	}
	err = tx.Change(updateGame+s.db.Clauses.IfGameOwned, append(values, otherValues(g)...)...)
	if err == nil && kind == game.Ended && g.Rated() && g.Status != protocol.Aborted {
		return s.saveRatings(tx, g)
	}
	return err
}

func fixedValues(g *game.Game) []any {
	v := g.Board.Variant()
	return []any{
		g.ID, v.Width, v.Height, v.LineLength, int(v.Rule), nullIfEmpty(g.Creator), nullIfEmpty(g.Key), g.Policy.Public, g.Matched,
		g.Policy.Pace.Milliseconds(), g.OpeningMoves, g.RematchOf, g.CreatedAt.UnixMilli(),
		g.Clock.InitialMs, g.Clock.IncrementMs, g.MoveTime.Milliseconds(), g.ScoreBefore.X, g.ScoreBefore.O,
		nullIfEmpty(g.Slot.Tournament), g.Slot.Number, g.Slot.Round, g.Slot.Think.Milliseconds(), g.Slot.Seed, formatBudgets(g.Budgets),
		g.Policy.Rated, g.Policy.Claimable, g.Policy.NoTakebacks, g.Policy.NoRematch, g.Policy.Compulsory, g.Policy.FirstMoveTime.Milliseconds(),
		g.Policy.EarlyTie, g.Policy.Swap,
	}
}

func otherValues(g *game.Game) []any {
	x, o := g.Seats.X, g.Seats.O
	return []any{
		nullIfEmpty(x.Player.ID), x.Taken, x.House, x.Label, nullIfEmpty(o.Player.ID), o.Taken, o.House, o.Label,
		string(g.Status), !g.Status.Over(), g.Winner.String(), string(g.Reason), g.Detail, g.Rematch, g.RatingVoid, formatSpent(g.Spent), g.Swapped,
	}
}

func nullIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// selectGames is the start of every query that scanGame reads.
const selectGames = `SELECT number, g.id, width, height, line_length, rule, coalesce(creator, ''), coalesce(creator_key, ''),
		public, matched, pace_ms, opening_moves, rematch_of, g.created_at,
		status, winner, reason, detail, rematch, rating_void, spent_offers, swapped, initial_ms, increment_ms, move_ms, x_score, o_score,
		` + sqldb.ProgressColumns + `, ` + policyColumns + `,
		coalesce(tournament, ''), slot, round, think_ms, seed, budgets,
		coalesce(x.id, ''), coalesce(x.name, ''), coalesce(x.bot, FALSE), x_taken, x_house, x_label,
		coalesce(o.id, ''), coalesce(o.name, ''), coalesce(o.bot, FALSE), o_taken, o_house, o_label
	FROM games g LEFT JOIN players x ON x.id = x_player LEFT JOIN players o ON o.id = o_player `

type gameRow struct {
	game.Game
	number int64
	damage error // why the row makes no game
}

// LoadGame returns a game as it was last saved, or [game.ErrNotFound].
func (s *Store) LoadGame(ctx context.Context, id string) (game.Game, error) {
	journaled, _ := s.db.Journal.Latest(id) // first, since it may move to the row at any moment
	row, err := queryOne(ctx, s, game.ErrNotFound, func(rows *sql.Rows) (gameRow, error) {
		return scanGame(rows, journaled)
	}, selectGames+`WHERE g.id = $1`, id)
	return row.Game, cmp.Or(err, row.damage)
}

// scanGame takes journaled in place of the row's own progress, if it is further on.
func scanGame(rows *sql.Rows, journaled sqldb.Progress) (g gameRow, err error) {
	var (
		v                      rules.Variant
		p                      sqldb.Progress
		winner, spent, budgets string
		x, o                   = &g.Seats.X, &g.Seats.O
	)
	err = rows.Scan(&g.number, &g.ID, &v.Width, &v.Height, &v.LineLength, &v.Rule, &g.Creator, &g.Key,
		&g.Policy.Public, &g.Matched, duration{&g.Policy.Pace}, &g.OpeningMoves, &g.RematchOf, timestamp{&g.CreatedAt},
		&g.Status, &winner, &g.Reason, &g.Detail, &g.Rematch, &g.RatingVoid, &spent, &g.Swapped,
		&g.Clock.InitialMs, &g.Clock.IncrementMs, duration{&g.MoveTime}, &g.ScoreBefore.X, &g.ScoreBefore.O,
		&p.Seq, &p.BoardSeq, &p.ChangedAt, &p.WakeAt, &p.XLeft, &p.OLeft, &p.TurnBegan, &p.Underway, &p.Moves, &p.Offers, &p.Times,
		&g.Policy.Rated, &g.Policy.Claimable, &g.Policy.NoTakebacks, &g.Policy.NoRematch, &g.Policy.Compulsory, duration{&g.Policy.FirstMoveTime},
		&g.Policy.EarlyTie, &g.Policy.Swap,
		&g.Slot.Tournament, &g.Slot.Number, &g.Slot.Round, duration{&g.Slot.Think}, &g.Slot.Seed, &budgets,
		&x.Player.ID, &x.Player.Name, &x.Player.Bot, &x.Taken, &x.House, &x.Label,
		&o.Player.ID, &o.Player.Name, &o.Player.Bot, &o.Taken, &o.House, &o.Label)
	if err != nil {
		return g, err
	}
	if journaled.Seq > p.Seq {
		p = journaled
	}
	var spentErr, budgetsErr error
	g.Spent, spentErr = parseSpent(spent)
	g.Budgets, budgetsErr = parseBudgets(budgets)
	if err := errors.Join(spentErr, budgetsErr, restoreProgress(&g.Game, v, p), g.Winner.UnmarshalText([]byte(winner))); err != nil {
		g.damage = fmt.Errorf("game %s is damaged: %w", game.ShortID(g.ID), err)
	}
	return g, nil
}
