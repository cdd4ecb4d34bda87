package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"fmt"
	"math"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	selectTournaments = `SELECT id, status, maker, created_at, settings, results, pruned FROM tournaments `

	listBySlot = selectGames + `WHERE tournament = $1 AND status <> 'ABORTED' AND slot >= $2 ORDER BY slot LIMIT $3`

	listTournamentSizes = `SELECT number, octet_length(settings) + octet_length(results) FROM tournaments
		WHERE number <= $1 ORDER BY number DESC LIMIT $2`

	countRepeats = `SELECT coalesce(sum(copies - 1), 0) FROM (SELECT count(*) AS copies FROM games
		WHERE tournament = $1 AND unfinished = FALSE AND reason IN ('line', 'full') GROUP BY x_player, o_player, moves) AS alike`
)

// maxPageBytes ends a page of whole reports early. One of 64 entrants is over 140 KB.
const maxPageBytes = 256 << 10

// CreateTournament saves a new one, with its maker's key for the request, if any.
func (s *Store) CreateTournament(ctx context.Context, r tournament.Report, key string) error {
	settings, results, err := r.Encode()
	if err != nil {
		return err
	}
	return s.write(ctx, exec(`INSERT INTO tournaments (id, status, maker, maker_key, created_at, settings, results)
		VALUES ($1, $2, $3, $4, $5, $6, $7) ON CONFLICT DO NOTHING`,
		r.ID, string(r.Status), r.Maker, nullIfEmpty(key), r.CreatedAt.UnixMilli(), settings, results))
}

// SaveTournament implements [tournament.Store].
func (s *Store) SaveTournament(ctx context.Context, id string, status tournament.Status, results tournament.Results) error {
	encoded, err := json.Marshal(results)
	if err != nil {
		return err
	}
	const save = `UPDATE tournaments SET status = $2, results = $3, revision = revision + 1`
	if s.node == "" {
		return s.write(ctx, exec(save+` WHERE id = $1`, id, string(status), string(encoded)))
	}
	// One that is not running has no owner, so any node can resume it.
	return s.write(ctx, exec(save+`, owner = CASE WHEN $2 = 'RUNNING' THEN $4 END
		WHERE id = $1 AND (owner = $4 OR status = 'STOPPED' AND $2 = 'RUNNING')`, id, string(status), string(encoded), s.node))
}

// MarkTournamentStopped implements [tournament.Store].
func (s *Store) MarkTournamentStopped(ctx context.Context, id string) error {
	const stop = `UPDATE tournaments SET status = 'STOPPED', revision = revision + 1`
	return s.submit(ctx, func(tx *transaction) error {
		if s.node == "" {
			return tx.run(stop+` WHERE id = $1 AND status = 'RUNNING'`, id)
		}
		return tx.run(stop+`, owner = NULL WHERE id = $1 AND status = 'RUNNING' AND owner = $2`, id, s.node)
	})
}

// Tournament implements [tournament.Store].
func (s *Store) Tournament(ctx context.Context, id string) (tournament.Report, error) {
	return s.tournament(ctx, (*tournament.Report).Decode, `WHERE id = $1`, id)
}

// TournamentSummary implements [tournament.Store].
func (s *Store) TournamentSummary(ctx context.Context, id string) (tournament.Report, error) {
	return s.tournament(ctx, (*tournament.Report).DecodeSummary, `WHERE id = $1`, id)
}

// TournamentByKey implements [tournament.Store].
func (s *Store) TournamentByKey(ctx context.Context, maker, key string) (tournament.Report, error) {
	return s.tournament(ctx, (*tournament.Report).Decode, `WHERE maker = $1 AND maker_key = $2`, maker, key)
}

// TournamentRevision says whose a tournament is, and whether its report has changed.
type TournamentRevision struct {
	Maker  string
	Number int64 // goes up with each change
}

// TournamentRevision reads none of a tournament's results. It returns
// [tournament.ErrNotFound] if there is no such tournament.
func (s *Store) TournamentRevision(ctx context.Context, id string) (TournamentRevision, error) {
	table := `tournaments INDEXED BY tournament_revisions` // SQLite would choose the unique index
	if s.postgres {
		table = `tournaments`
	}
	return firstRow(query(ctx, s, func(rows *sql.Rows) (r TournamentRevision, err error) {
		err = rows.Scan(&r.Maker, &r.Number)
		return r, err
	}, `SELECT maker, revision FROM `+table+` WHERE id = $1`, id))
}

// RunningTournaments implements [tournament.Store].
func (s *Store) RunningTournaments(ctx context.Context) ([]tournament.Ref, error) {
	return query(ctx, s, func(rows *sql.Rows) (r tournament.Ref, err error) {
		err = rows.Scan(&r.ID, &r.Maker)
		return r, err
	}, `SELECT id, maker FROM tournaments WHERE status = 'RUNNING' ORDER BY number`)
}

// ListTournaments returns a page of them, the newest first, and where the page
// after it begins if there is one. The first page is from "". A page ends early
// if its reports are large, and leaves out those that are damaged.
func (s *Store) ListTournaments(ctx context.Context, from string, limit int) (page []tournament.Report, next string, err error) {
	return s.listTournaments(ctx, (*tournament.Report).Decode, from, limit, maxPageBytes)
}

// ListTournamentSummaries is like ListTournaments, but gives what TournamentSummary
// does, and never ends a page early.
func (s *Store) ListTournamentSummaries(ctx context.Context, from string, limit int) (page []tournament.Report, next string, err error) {
	return s.listTournaments(ctx, (*tournament.Report).DecodeSummary, from, limit, math.MaxInt64)
}

func (s *Store) listTournaments(ctx context.Context, decode reportDecoder, from string, limit int, maxBytes int64) (page []tournament.Report, next string, err error) {
	newest := int64(math.MaxInt64)
	if from != "" {
		if newest, err = strconv.ParseInt(from, 10, 64); err != nil {
			return nil, "", ErrBadCursor
		}
	}
	type rowSize struct{ number, bytes int64 }
	sizes, err := query(ctx, s, func(rows *sql.Rows) (r rowSize, err error) {
		err = rows.Scan(&r.number, &r.bytes)
		return r, err
	}, listTournamentSizes, newest, limit+1)
	if err != nil || len(sizes) == 0 {
		return nil, "", err
	}
	count, total := 1, sizes[0].bytes
	for ; count < min(limit, len(sizes)) && total+sizes[count].bytes <= maxBytes; count++ {
		total += sizes[count].bytes
	}
	if count < len(sizes) {
		next = strconv.FormatInt(sizes[count].number, 10)
	}
	found, err := s.tournaments(ctx, decode, `WHERE number BETWEEN $1 AND $2 ORDER BY number DESC`, sizes[count-1].number, sizes[0].number)
	for _, t := range found {
		if t.damage == nil {
			page = append(page, t.Report)
		}
	}
	return page, next, err
}

// GamesBySlot implements [tournament.Store].
func (s *Store) GamesBySlot(ctx context.Context, id string, from, limit int) (games []game.Game, err error) {
	found, err := s.readGames(ctx, listBySlot, id, from, limit)
	for _, g := range found {
		if g.damage != nil {
			err = fmt.Errorf("%w: %w", tournament.ErrDamaged, g.damage)
			continue
		}
		games = append(games, g.Game)
	}
	return games, err
}

// GamesInPlay implements [tournament.Store].
func (s *Store) GamesInPlay(ctx context.Context, tournament string) ([]string, error) {
	return query(ctx, s, scanString, `SELECT id FROM games WHERE tournament = $1 AND unfinished = TRUE`, tournament)
}

// RepeatedGames implements [tournament.Store]. It counts only games that were
// played to the end.
func (s *Store) RepeatedGames(ctx context.Context, tournament string) (int, error) {
	count, err := s.number(LowPriority(ctx), countRepeats, tournament)
	return int(count), err
}

type tournamentRow struct {
	tournament.Report
	damage error // why the row makes no report
}

func (s *Store) tournament(ctx context.Context, decode reportDecoder, condition string, args ...any) (tournament.Report, error) {
	found, err := firstRow(s.tournaments(ctx, decode, condition, args...))
	return found.Report, cmp.Or(err, found.damage)
}

func (s *Store) tournaments(ctx context.Context, decode reportDecoder, condition string, args ...any) ([]tournamentRow, error) {
	return query(ctx, s, func(rows *sql.Rows) (r tournamentRow, err error) {
		var settings, results []byte
		if err := rows.Scan(&r.ID, &r.Status, &r.Maker, instant{&r.CreatedAt}, &settings, &results, &r.Pruned); err != nil {
			return r, err
		}
		r.CreatedAt = r.CreatedAt.UTC()
		r.damage = decode(&r.Report, settings, results)
		return r, nil
	}, selectTournaments+condition, args...)
}

type reportDecoder func(into *tournament.Report, settings, results []byte) error

// firstRow returns the first row of a result, or [tournament.ErrNotFound].
func firstRow[T any](rows []T, err error) (row T, _ error) {
	if err != nil || len(rows) == 0 {
		return row, cmp.Or(err, tournament.ErrNotFound)
	}
	return rows[0], nil
}
