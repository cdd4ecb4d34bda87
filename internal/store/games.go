package store

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// The columns of a game, by how often they change. Each list has a function of
// the same name that gives its values.
const (
	fixedColumns = `id, width, height, line_length, creator, creator_key, public, matched, pace_ms, opening_moves,
		rematch_of, created_at, initial_ms, increment_ms, move_ms, x_score, o_score, tournament, slot, round, think_ms, seed`
	moveColumns  = `seq, board_seq, moves, offers, changed_at, wake_at, x_left_ms, o_left_ms, turn_began, underway`
	otherColumns = `x_player, x_taken, x_house, x_label, o_player, o_taken, o_house, o_label,
		status, unfinished, winner, reason, detail, rematch`
)

var (
	insertGame = insertInto(fixedColumns + ", " + moveColumns + ", " + otherColumns)
	updateMove = update(moveColumns)
	updateGame = update(moveColumns + ", " + otherColumns)
)

func insertInto(columns string) string {
	return `INSERT INTO games (` + columns + `) VALUES (` + placeholders(columns, 1) + `) ON CONFLICT DO NOTHING`
}

func update(columns string) string {
	return `UPDATE games SET (` + columns + `) = (` + placeholders(columns, 3) + `) WHERE id = $1 AND seq = $2`
}

func placeholders(columns string, first int) string {
	numbered := strings.Split(columns, ",")
	for i := range numbered {
		numbered[i] = fmt.Sprint("$", first+i)
	}
	return strings.Join(numbered, ", ")
}

// SaveGames implements [room.Store].
func (s *Store) SaveGames(ctx context.Context, games ...room.Game) error {
	statements := make([]statement, len(games))
	for i, g := range games {
		stored := []any{g.ID, g.Seq - 1}
		switch {
		case g.Seq == 1:
			statements[i] = exec(insertGame, slices.Concat(fixedValues(g), moveValues(g), otherValues(g))...)
		case g.Seq == g.BoardSeq && g.Status == protocol.Play:
			statements[i] = exec(updateMove, slices.Concat(stored, moveValues(g))...)
		default:
			statements[i] = exec(updateGame, slices.Concat(stored, moveValues(g), otherValues(g))...)
		}
		if g.Matched && (g.Status == protocol.Win || g.Status == protocol.Tie) {
			statements[i].then = func(ctx context.Context, tx *sql.Tx) error { return rate(ctx, tx, g) }
		}
	}
	err := s.write(ctx, statements...)
	if errors.Is(err, errUnchanged) {
		return room.ErrConflict
	}
	return err
}

func fixedValues(g room.Game) []any {
	v := g.Board.Variant()
	return []any{
		g.ID, v.Width, v.Height, v.LineLength, nullIfEmpty(g.Creator), nullIfEmpty(g.Key), g.Public, g.Matched,
		g.Pace.Milliseconds(), g.OpeningMoves, g.RematchOf, g.CreatedAt.UnixMilli(),
		g.Clock.InitialMs, g.Clock.IncrementMs, g.MoveTime.Milliseconds(), g.ScoreBefore.X, g.ScoreBefore.O,
		nullIfEmpty(g.Slot.Tournament), g.Slot.Number, g.Slot.Round, g.Slot.Think.Milliseconds(), g.Slot.Seed,
	}
}

func moveValues(g room.Game) []any {
	return []any{
		g.Seq, g.BoardSeq, formatMoves(g.Moves), formatOffers(g.Offers), g.ChangedAt.UnixMilli(), g.WakeAt().UnixMilli(),
		g.TimeLeft.X.Milliseconds(), g.TimeLeft.O.Milliseconds(), g.TurnBegan.UnixMilli(), g.Underway,
	}
}

func otherValues(g room.Game) []any {
	x, o := g.Seats.X, g.Seats.O
	return []any{
		nullIfEmpty(x.Player.ID), x.Taken, x.House, x.Label, nullIfEmpty(o.Player.ID), o.Taken, o.House, o.Label,
		string(g.Status), !g.Status.Over(), g.Winner.String(), string(g.Reason), g.Detail, g.Rematch,
	}
}

func nullIfEmpty(text string) any {
	if text == "" {
		return nil
	}
	return text
}

// selectGames is the start of every query that scanGame reads.
const selectGames = `SELECT number, g.id, width, height, line_length, coalesce(creator, ''), coalesce(creator_key, ''),
		public, matched, pace_ms, opening_moves, rematch_of, g.created_at,
		seq, board_seq, moves, offers, changed_at, status, winner, reason, detail, rematch,
		initial_ms, increment_ms, move_ms, x_score, o_score, x_left_ms, o_left_ms, turn_began, underway,
		coalesce(tournament, ''), slot, round, think_ms, seed,
		coalesce(x.id, ''), coalesce(x.name, ''), coalesce(x.bot, FALSE), x_taken, x_house, x_label,
		coalesce(o.id, ''), coalesce(o.name, ''), coalesce(o.bot, FALSE), o_taken, o_house, o_label
	FROM games g LEFT JOIN players x ON x.id = x_player LEFT JOIN players o ON o.id = o_player `

type numberedGame struct {
	room.Game
	number int64
	damage error // why the row makes no game
}

// LoadGame implements [room.Store].
func (s *Store) LoadGame(ctx context.Context, id string) (room.Game, error) {
	games, err := query(ctx, s, scanGame, selectGames+`WHERE g.id = $1`, id)
	switch {
	case err != nil:
		return room.Game{}, err
	case len(games) == 0:
		return room.Game{}, room.ErrNotFound
	default:
		return games[0].Game, games[0].damage
	}
}

func scanGame(rows *sql.Rows) (g numberedGame, err error) {
	var (
		v                     rules.Variant
		moves, offers, winner string
		x, o                  = &g.Seats.X, &g.Seats.O
	)
	err = rows.Scan(&g.number, &g.ID, &v.Width, &v.Height, &v.LineLength, &g.Creator, &g.Key,
		&g.Public, &g.Matched, duration{&g.Pace}, &g.OpeningMoves, &g.RematchOf, instant{&g.CreatedAt},
		&g.Seq, &g.BoardSeq, &moves, &offers, instant{&g.ChangedAt}, &g.Status, &winner, &g.Reason, &g.Detail, &g.Rematch,
		&g.Clock.InitialMs, &g.Clock.IncrementMs, duration{&g.MoveTime}, &g.ScoreBefore.X, &g.ScoreBefore.O,
		duration{&g.TimeLeft.X}, duration{&g.TimeLeft.O}, instant{&g.TurnBegan}, &g.Underway,
		&g.Slot.Tournament, &g.Slot.Number, &g.Slot.Round, duration{&g.Slot.Think}, &g.Slot.Seed,
		&x.Player.ID, &x.Player.Name, &x.Player.Bot, &x.Taken, &x.House, &x.Label,
		&o.Player.ID, &o.Player.Name, &o.Player.Bot, &o.Taken, &o.House, &o.Label)
	if err != nil {
		return g, err
	}

	var movesErr, offersErr error
	g.Board, g.Moves, movesErr = replay(v, moves)
	g.Offers, offersErr = parseOffers(offers)
	if err := errors.Join(movesErr, offersErr, g.Winner.UnmarshalText([]byte(winner))); err != nil {
		g.damage = fmt.Errorf("game %s is damaged: %w", g.ID, err)
	}
	return g, nil
}
