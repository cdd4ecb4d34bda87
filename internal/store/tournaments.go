package store

import (
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"math"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/room"
)

const (
	selectTournaments = `SELECT number, id, status, maker, created_at, settings, results, pruned FROM tournaments `

	listBySlot = selectGames + `WHERE tournament = $1 AND status <> 'ABORTED' AND slot >= $2 ORDER BY slot LIMIT $3`

	countRepeats = `SELECT coalesce(sum(copies - 1), 0) FROM (SELECT count(*) AS copies FROM games
		WHERE tournament = $1 AND unfinished = FALSE AND reason IN ('line', 'full') GROUP BY x_player, o_player, moves) AS alike`
)

// CreateTournament implements [tournament.Store].
func (s *Store) CreateTournament(ctx context.Context, r tournament.Report, key string) error {
	settings, settingsErr := json.Marshal(r.Settings)
	results, resultsErr := json.Marshal(r.Results)
	if err := errors.Join(settingsErr, resultsErr); err != nil {
		return err
	}
	return s.write(ctx, exec(`INSERT INTO tournaments (id, status, maker, maker_key, created_at, settings, results)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		r.ID, string(r.Status), r.Maker, nullIfEmpty(key), r.CreatedAt.UnixMilli(), string(settings), string(results)))
}

// SaveTournament implements [tournament.Store].
func (s *Store) SaveTournament(ctx context.Context, id string, status tournament.Status, results tournament.Results) error {
	encoded, err := json.Marshal(results)
	if err != nil {
		return err
	}
	if s.node == "" {
		return s.write(ctx, exec(`UPDATE tournaments SET status = $2, results = $3 WHERE id = $1`, id, string(status), string(encoded)))
	}
	// One that is not running has no owner, so any node can resume it.
	return s.write(ctx, exec(`UPDATE tournaments SET status = $2, results = $3, owner = CASE WHEN $2 = 'RUNNING' THEN $4 END
		WHERE id = $1 AND (owner = $4 OR status = 'STOPPED' AND $2 = 'RUNNING')`, id, string(status), string(encoded), s.node))
}

// Tournament implements [tournament.Store].
func (s *Store) Tournament(ctx context.Context, id string) (tournament.Report, error) {
	return s.tournament(ctx, `WHERE id = $1`, id)
}

// TournamentByKey implements [tournament.Store].
func (s *Store) TournamentByKey(ctx context.Context, maker, key string) (tournament.Report, error) {
	return s.tournament(ctx, `WHERE maker = $1 AND maker_key = $2`, maker, key)
}

// RunningTournaments implements [tournament.Store].
func (s *Store) RunningTournaments(ctx context.Context) ([]tournament.Report, error) {
	reports, _, err := s.tournaments(ctx, `WHERE status = 'RUNNING' ORDER BY number`)
	return reports, err
}

// ListTournaments returns a page of them, the newest first, and where the page
// after it begins if there is one. The first page is from "".
func (s *Store) ListTournaments(ctx context.Context, from string, limit int) (page []tournament.Report, next string, err error) {
	first := int64(math.MaxInt64)
	if from != "" {
		if first, err = strconv.ParseInt(from, 10, 64); err != nil {
			return nil, "", ErrBadCursor
		}
	}
	page, last, err := s.tournaments(ctx, `WHERE number <= $1 ORDER BY number DESC LIMIT $2`, first, limit+1)
	if len(page) > limit {
		return page[:limit], strconv.FormatInt(last, 10), err
	}
	return page, "", err
}

// GamesBySlot implements [tournament.Store].
func (s *Store) GamesBySlot(ctx context.Context, tournament string, from, limit int) (games []room.Game, err error) {
	found, err := s.queryGames(ctx, listBySlot, tournament, from, limit)
	for _, g := range found {
		games, err = append(games, g.Game), errors.Join(err, g.damage)
	}
	return games, err
}

// RepeatedGames implements [tournament.Store]. It counts only games that were
// played to the end.
func (s *Store) RepeatedGames(ctx context.Context, tournament string) (int, error) {
	count, err := s.number(ctx, countRepeats, tournament)
	return int(count), err
}

func (s *Store) tournament(ctx context.Context, condition string, args ...any) (tournament.Report, error) {
	reports, _, err := s.tournaments(ctx, condition, args...)
	switch {
	case err != nil:
		return tournament.Report{}, err
	case len(reports) == 0:
		return tournament.Report{}, room.ErrNotFound
	default:
		return reports[0], nil
	}
}

// tournaments also returns the number of the last.
func (s *Store) tournaments(ctx context.Context, condition string, args ...any) (reports []tournament.Report, last int64, err error) {
	reports, err = query(ctx, s, func(rows *sql.Rows) (r tournament.Report, err error) {
		var settings, results []byte
		if err := rows.Scan(&last, &r.ID, &r.Status, &r.Maker, instant{&r.CreatedAt}, &settings, &results, &r.Pruned); err != nil {
			return r, err
		}
		r.CreatedAt = r.CreatedAt.UTC()
		if err := errors.Join(json.Unmarshal(settings, &r.Settings), json.Unmarshal(results, &r.Results)); err != nil {
			return r, fmt.Errorf("tournament %s is damaged: %w", r.ID, err)
		}
		return r, nil
	}, selectTournaments+condition, args...)
	return reports, last, err
}
