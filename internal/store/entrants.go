package store

import (
	"cmp"
	"context"
	"database/sql"
	"errors"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

const (
	saveEntrant = `INSERT INTO entrants (tournament, player, number, state) VALUES ($1, $2, $3, $4)
		ON CONFLICT (tournament, player) DO UPDATE SET state = excluded.state`

	// reviseEntered marks as changed the reports that show a player's name.
	reviseEntered = `UPDATE tournaments SET revision = revision + 1 WHERE id IN (SELECT tournament FROM entrants WHERE player = $1)`
)

// Roster returns an open tournament's entrants, in the order of their joining. One who is
// banned or deleted counts as removed.
func (s *Store) Roster(ctx context.Context, id string) ([]tournament.Entrant, error) {
	return query(ctx, s, func(rows *sql.Rows) (e tournament.Entrant, err error) {
		err = rows.Scan(&e.Player.ID, &e.Player.Name, &e.Player.Bot, &e.State)
		return e, err
	}, `SELECT id, name, bot, CASE WHEN banned OR deleted THEN 'REMOVED' ELSE state END
		FROM entrants JOIN players ON id = player WHERE tournament = $1 ORDER BY entrants.number`, id)
}

func (s *Store) withRoster(ctx context.Context, report tournament.Report) (tournament.Report, error) {
	if !report.Settings.Open {
		return report, nil
	}
	roster, err := s.Roster(ctx, report.ID)
	return report.WithRoster(roster), err
}

// ChangeEntry stores the state that decide gives a player, or returns its refusal. Until
// that is done, nobody else can join the tournament or start it.
func (s *Store) ChangeEntry(ctx context.Context, id, player string, decide func(tournament.Entry) (tournament.EntrantState, error)) error {
	var refusal error // returning it would fail the other writes of the commit
	err := s.submit(ctx, func(tx *sqldb.Tx) error {
		entry, last, err := lockEntry(tx, id, player)
		if errors.Is(err, tournament.ErrNotFound) || errors.Is(err, tournament.ErrDamaged) {
			refusal = err
			return nil
		}
		if err != nil {
			return err
		}
		var state tournament.EntrantState
		state, refusal = decide(entry)
		switch {
		case refusal != nil || state == entry.State:
			return nil
		case state == tournament.NotEntered:
			err = tx.Run(`DELETE FROM entrants WHERE tournament = $1 AND player = $2`, id, player)
		default:
			err = tx.Run(saveEntrant, id, player, last+1, string(state))
		}
		if err != nil {
			return err
		}
		return tx.Run(`UPDATE tournaments SET revision = revision + 1 WHERE id = $1`, id)
	})
	return cmp.Or(err, refusal)
}

// lockEntry also returns the number of the last entrant.
func lockEntry(tx *sqldb.Tx, id, player string) (e tournament.Entry, last int, err error) {
	// The results are long, and only a stopped tournament needs them to tell whether it has begun.
	var settings, results []byte
	err = tx.Row(`UPDATE tournaments SET revision = revision WHERE id = $1
		RETURNING status, settings, CASE WHEN status = 'STOPPED' THEN results ELSE '{}' END`, id).Scan(&e.Status, &settings, &results)
	if errors.Is(err, sql.ErrNoRows) {
		return e, 0, tournament.ErrNotFound
	}
	if err != nil {
		return e, 0, err
	}
	var report tournament.Report
	if err := report.DecodeSummary(settings, results); err != nil {
		return e, 0, err
	}
	e.Settings, e.Begun = report.Settings, report.Begun() || e.Status == tournament.Running || e.Status == tournament.Finished
	err = tx.Row(`SELECT count(*), coalesce(max(number), 0), coalesce(max(CASE WHEN player = $2 THEN state END), '')
		FROM entrants WHERE tournament = $1`, id, player).Scan(&e.Entrants, &last, &e.State)
	return e, last, err
}

// TournamentsOf returns the summaries of the newest tournaments that a player made or
// entered, whether listed or not, and of as many that they have yet to start. It leaves
// out those that are damaged.
func (s *Store) TournamentsOf(ctx context.Context, player string, limit int) (reports []tournament.Report, err error) {
	found, err := query(ctx, s, tournamentScanner((*tournament.Report).DecodeSummary), selectTournaments+`WHERE number IN (
		SELECT number FROM tournaments WHERE maker = $1 UNION
		SELECT t.number FROM entrants JOIN tournaments t ON t.id = tournament WHERE player = $1
		ORDER BY 1 DESC LIMIT $2) OR number IN (
		SELECT number FROM tournaments WHERE maker = $1 AND status = 'WAITING' ORDER BY number DESC LIMIT $2) ORDER BY number DESC`, player, limit)
	if err != nil {
		return nil, err
	}
	return s.undamagedReports(ctx, found)
}

// MayBePaired reports whether a player is an entrant of a tournament that is waiting or running.
func (s *Store) MayBePaired(ctx context.Context, player string) (bool, error) {
	count, err := s.number(ctx, `SELECT count(*) FROM entrants JOIN tournaments ON id = tournament
		WHERE player = $1 AND state <> 'REMOVED' AND status IN ('WAITING', 'RUNNING')`, player)
	return count > 0, err
}
