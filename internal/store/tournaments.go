package store

import (
	"cmp"
	"context"
	"database/sql"
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	selectTournaments = `SELECT id, status, maker, created_at, settings, results, pruned, name FROM tournaments `

	listBySlot = selectGames + `WHERE tournament = $1 AND status <> 'ABORTED' AND slot >= $2 ORDER BY slot LIMIT $3`

	listTournamentSizes = `SELECT number, octet_length(settings) + octet_length(results) FROM tournaments
		WHERE NOT unlisted AND number <= $1 ORDER BY number DESC LIMIT $2`
)

// maxPageBytes ends a page of whole reports early. One of 64 entrants is over 140 KB.
const maxPageBytes = 256 << 10

// CreateTournament saves a new one, with its maker's key for the request and their openings, if any.
func (s *Store) CreateTournament(ctx context.Context, r tournament.Report, key string, book [][]rules.Cell) error {
	settings, results, err := r.Encode()
	if err != nil {
		return err
	}
	statements := []statement{exec(`INSERT INTO tournaments (id, status, maker, maker_key, created_at, settings, results, book, name, unlisted)
		VALUES ($1, $2, $3, $4, $5, $6, $7, $8, $9, $10) ON CONFLICT DO NOTHING`,
		r.ID, string(r.Status), r.Maker, nullIfEmpty(key), r.CreatedAt.UnixMilli(), settings, results, formatBook(book),
		r.Settings.Name, !r.Settings.Listed())}
	for i, e := range r.Settings.Roster {
		statements = append(statements, exec(saveEntrant, r.ID, e.Player.ID, i+1, string(e.State)))
	}
	return s.write(ctx, statements...)
}

// TournamentBook returns the openings that a tournament was created with.
func (s *Store) TournamentBook(ctx context.Context, id string) ([][]rules.Cell, error) {
	text, err := queryOne(ctx, s, tournament.ErrNotFound, sqldb.Value[string], `SELECT book FROM tournaments WHERE id = $1`, id)
	return parseBook(text), err
}

// WithdrawEntrant adds an entrant, by its index, to a tournament's Settings.Withdrawn.
func (s *Store) WithdrawEntrant(ctx context.Context, id string, entrant int) error {
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		var stored []byte
		var report tournament.Report
		if err := tx.Row(`UPDATE tournaments SET revision = revision + 1 WHERE id = $1 RETURNING settings`, id).Scan(&stored); err != nil {
			return err
		}
		err := report.Decode(stored, []byte("{}"))
		if err != nil || slices.Contains(report.Settings.Withdrawn, entrant) {
			return err
		}
		report.Settings.Withdrawn = append(report.Settings.Withdrawn, entrant)
		settings, _, err := report.Encode()
		if err != nil {
			return err
		}
		return tx.Run(`UPDATE tournaments SET settings = $2 WHERE id = $1`, id, settings)
	})
}

// StaleTournaments returns those whose results an earlier release counted, the newest first.
func (s *Store) StaleTournaments(ctx context.Context) ([]string, error) {
	return s.ids(ctx, `SELECT id FROM tournaments WHERE stale ORDER BY number DESC`)
}

// ReplaceStaleResults does nothing if the tournament's results have been saved since they were stale.
func (s *Store) ReplaceStaleResults(ctx context.Context, id string, results tournament.Results) error {
	_, encoded, err := tournament.Report{Results: results}.Encode()
	if err != nil {
		return err
	}
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.Run(`UPDATE tournaments SET results = $2, stale = FALSE, revision = revision + 1 WHERE id = $1 AND stale`, id, encoded)
	})
}

// SaveTournament replaces a tournament's status and results.
func (s *Store) SaveTournament(ctx context.Context, id string, status tournament.Status, results tournament.Results) error {
	_, encoded, err := tournament.Report{Results: results}.Encode()
	if err != nil {
		return err
	}
	return s.write(ctx, exec(s.updateStatus(`, results = $3, stale = FALSE`), id, string(status), encoded))
}

// ChangeTournamentStatus is like SaveTournament, for one that no node directs. It does
// nothing unless the tournament's status is from.
func (s *Store) ChangeTournamentStatus(ctx context.Context, id string, from, to tournament.Status, results tournament.Results) error {
	_, encoded, err := tournament.Report{Results: results}.Encode()
	if err != nil {
		return err
	}
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.Run(`UPDATE tournaments SET status = $2, results = $3, revision = revision + 1`+s.db.Clauses.SetTournamentOwner+
			` WHERE id = $1 AND status = $4`, id, string(to), encoded, string(from))
	})
}

// MarkTournamentStopped does nothing unless it is running, and keeps its results.
func (s *Store) MarkTournamentStopped(ctx context.Context, id string) error {
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.Run(s.updateStatus("")+` AND status = 'RUNNING'`, id, string(tournament.Stopped))
	})
}

// updateStatus returns a statement that takes an id and a status, and sets more columns if given.
func (s *Store) updateStatus(more string) string {
	return `UPDATE tournaments SET status = $2, revision = revision + 1` + more + s.db.Clauses.SetTournamentOwner +
		` WHERE id = $1` + s.db.Clauses.IfTournamentOwned
}

// Tournament returns one, or [tournament.ErrNotFound] or [tournament.ErrDamaged].
func (s *Store) Tournament(ctx context.Context, id string) (tournament.Report, error) {
	return s.tournament(ctx, (*tournament.Report).Decode, `WHERE id = $1`, id)
}

// TournamentSummary is like Tournament, but its results end with the standings.
func (s *Store) TournamentSummary(ctx context.Context, id string) (tournament.Report, error) {
	return s.tournament(ctx, (*tournament.Report).DecodeSummary, `WHERE id = $1`, id)
}

// TournamentByKey is like Tournament, for the one that a maker began with a key.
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
	return queryOne(ctx, s, tournament.ErrNotFound, func(rows *sql.Rows) (r TournamentRevision, err error) {
		err = rows.Scan(&r.Maker, &r.Number)
		return r, err
	}, `SELECT maker, revision FROM tournaments`+s.db.Clauses.RevisionIndex+` WHERE id = $1`, id)
}

// RunningTournaments returns them, the oldest first.
func (s *Store) RunningTournaments(ctx context.Context) ([]tournament.Ref, error) {
	return query(ctx, s, func(rows *sql.Rows) (r tournament.Ref, err error) {
		err = rows.Scan(&r.ID, &r.Maker)
		return r, err
	}, `SELECT id, maker FROM tournaments WHERE status = 'RUNNING' ORDER BY number`)
}

// CountWaitingTournaments returns how many a maker has yet to start.
func (s *Store) CountWaitingTournaments(ctx context.Context, maker string) (int, error) {
	count, err := s.number(ctx, `SELECT count(*) FROM tournaments WHERE maker = $1 AND status = 'WAITING'`, maker)
	return int(count), err
}

// ListTournaments returns a page of those that are listed, the newest first, and where the page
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
		newest, err = strconv.ParseInt(from, 10, 64)
		if err != nil {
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
	found, err := query(ctx, s, tournamentScanner(decode), selectTournaments+`WHERE NOT unlisted AND number BETWEEN $1 AND $2 ORDER BY number DESC`, sizes[count-1].number, sizes[0].number)
	if err == nil {
		page, err = s.undamagedReports(ctx, found)
	}
	return page, next, err
}

func (s *Store) undamagedReports(ctx context.Context, rows []tournamentRow) (reports []tournament.Report, err error) {
	for _, row := range rows {
		if row.damage != nil {
			continue
		}
		report, err := s.withRoster(ctx, row.Report)
		if err != nil {
			return nil, err
		}
		reports = append(reports, report)
	}
	return reports, nil
}

// GamesBySlot returns games from a slot on, other than those cancelled. If any is
// damaged, it returns the rest and [tournament.ErrDamaged].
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

// GamesInPlay returns the ids of a tournament's unfinished games.
func (s *Store) GamesInPlay(ctx context.Context, tournament string) ([]string, error) {
	return s.ids(ctx, `SELECT id FROM games WHERE tournament = $1 AND unfinished = TRUE`, tournament)
}

type tournamentRow struct {
	tournament.Report
	damage error // why the row makes no report
}

func (s *Store) tournament(ctx context.Context, decode reportDecoder, condition string, args ...any) (tournament.Report, error) {
	found, err := queryOne(ctx, s, tournament.ErrNotFound, tournamentScanner(decode), selectTournaments+condition+` AND id <> `+ladderID, args...)
	if err := cmp.Or(err, found.damage); err != nil {
		return found.Report, err
	}
	return s.withRoster(ctx, found.Report)
}

func tournamentScanner(decode reportDecoder) func(*sql.Rows) (tournamentRow, error) {
	return func(rows *sql.Rows) (r tournamentRow, err error) {
		var settings, results []byte
		if err := rows.Scan(&r.ID, &r.Status, &r.Maker, timestamp{&r.CreatedAt}, &settings, &results, &r.Pruned, &r.Settings.Name); err != nil {
			return r, err
		}
		r.CreatedAt = r.CreatedAt.UTC()
		r.damage = decode(&r.Report, settings, results)
		return r, nil
	}
}

type reportDecoder func(into *tournament.Report, settings, results []byte) error
