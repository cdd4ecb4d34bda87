package store

import (
	"cmp"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/store/sqldb"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The ladder has a row of tournaments, which its games refer to. That holds its revision and
// its owner, and no report.
const (
	ladderID = `'` + protocol.LadderTournament + `'`

	// offLadder keeps its games, which are many and short, out of a list of live ones.
	offLadder = ` AND coalesce(tournament, '') <> ` + ladderID

	reviseLadder = `UPDATE tournaments SET revision = revision + 1 WHERE id = ` + ladderID

	selectVersions = `SELECT v.number, p.id, p.name, p.bot, variant, v.name, record FROM ladder_versions v JOIN players p ON p.id = player `

	// findLastPair looks at the games too, since a deleted bot's pairs are gone.
	findLastPair = `SELECT coalesce(max(number), 0) FROM (SELECT max(number) AS number FROM ladder_pairs UNION ALL
		SELECT (max(slot) + 1) / 2 FROM games WHERE tournament = ` + ladderID + ` AND status <> 'ABORTED') AS last`

	finishedOnLadder = `SELECT number FROM games WHERE tournament = ` + ladderID + ` AND unfinished = FALSE `

	listOfVersion = selectGames + `WHERE tournament = ` + ladderID + ` AND status <> 'ABORTED' AND slot IN (
		SELECT 2 * number - 1 + game FROM (
			SELECT number, counted FROM ladder_pairs WHERE (version_a = $1 OR version_b = $1) AND counted > 0 ORDER BY number DESC LIMIT $2
		) AS pairs, (SELECT 0 AS game UNION ALL SELECT 1) AS two WHERE game < counted) ORDER BY slot DESC LIMIT $2`
)

// ErrLadderChanged refuses changes that were made to an earlier revision of the ladder.
var ErrLadderChanged = errors.New("the ladder was changed by another node, or a player was deleted")

// CreateLadder does nothing if there is one.
func (s *Store) CreateLadder(ctx context.Context, maker string) error {
	if found, err := s.number(ctx, `SELECT count(*) FROM tournaments WHERE id = `+ladderID); err != nil || found > 0 {
		return err
	}
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.Run(`INSERT INTO tournaments (id, status, maker, created_at, settings, results, unlisted)
			VALUES (`+ladderID+`, 'LADDER', $1, $2, '', '', TRUE) ON CONFLICT DO NOTHING`, maker, time.Now().UnixMilli())
	})
}

// LadderInPlay reports whether any pair has yet to be counted.
func (s *Store) LadderInPlay(ctx context.Context) (bool, error) {
	count, err := s.number(ctx, `SELECT count(*) FROM ladder_pairs WHERE NOT done`)
	return count > 0, err
}

// LoadLadder returns all of a ladder that has been created.
func (s *Store) LoadLadder(ctx context.Context) (state ladder.State, revision int64, err error) {
	const findRevision = `SELECT revision FROM tournaments WHERE id = ` + ladderID
	revision, err = s.number(ctx, findRevision)
	versions, versionsErr := query(ctx, s, scanVersion, selectVersions+`ORDER BY v.number`)
	scores, scoresErr := query(ctx, s, func(rows *sql.Rows) (score ladder.Score, err error) {
		var record []byte
		err = rows.Scan(&score.First, &score.Second, &record)
		return score, cmp.Or(err, json.Unmarshal(record, &score))
	}, `SELECT version_a, version_b, record FROM ladder_scores`)
	playing, playingErr := query(ctx, s, func(rows *sql.Rows) (p ladder.Pair, err error) {
		err = rows.Scan(&p.Number, &p.First, &p.Second)
		return p, err
	}, `SELECT number, version_a, version_b FROM ladder_pairs WHERE NOT done ORDER BY number`)
	last, lastErr := s.number(ctx, findLastPair)
	after, afterErr := s.number(ctx, findRevision)
	err = cmp.Or(err, versionsErr, scoresErr, playingErr, lastErr, afterErr)
	if err == nil && after != revision {
		err = ErrLadderChanged
	}
	return ladder.State{Versions: versions, Scores: scores, Playing: playing, LastPair: int(last)}, revision, err
}

func scanVersion(rows *sql.Rows) (v ladder.Version, err error) {
	var variant int
	var record []byte
	err = rows.Scan(&v.Number, &v.Player.ID, &v.Player.Name, &v.Player.Bot, &variant, &v.Name, &record)
	v.Board = numberedVariant(variant)
	return v, cmp.Or(err, json.Unmarshal(record, &v.Record))
}

// SaveLadder commits all the changes and adds one to the revision. If the ladder has
// another revision, it is [ErrLadderChanged].
func (s *Store) SaveLadder(ctx context.Context, revision int64, c ladder.Changes) error {
	var statements []statement
	for _, number := range c.Dropped {
		statements = append(statements, exec(`DELETE FROM ladder_versions WHERE number = $1`, number))
	}
	for _, v := range c.Versions {
		record, _ := json.Marshal(v.Record) // it has no type that can fail
		statements = append(statements, exec(`INSERT INTO ladder_versions (number, player, variant, name, record) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (number) DO UPDATE SET record = excluded.record`, v.Number, v.Player.ID, variantNumber(v.Board), v.Name, string(record)))
	}
	for _, score := range c.Scores {
		record, _ := json.Marshal(score)
		statements = append(statements, exec(`INSERT INTO ladder_scores (version_a, version_b, record) VALUES ($1, $2, $3)
			ON CONFLICT (version_a, version_b) DO UPDATE SET record = excluded.record`, score.First, score.Second, string(record)))
	}
	for _, p := range c.Pairs {
		statements = append(statements, exec(`INSERT INTO ladder_pairs (number, version_a, version_b, done, counted) VALUES ($1, $2, $3, $4, $5)
			ON CONFLICT (number) DO UPDATE SET done = excluded.done, counted = excluded.counted`, p.Number, p.First, p.Second, p.Done, p.Counted))
	}
	err := s.submit(ctx, func(tx *sqldb.Tx) error {
		err := tx.Change(reviseLadder+` AND revision = $1`+s.db.Clauses.IfTournamentOwned, revision)
		for i := 0; err == nil && i < len(statements); i++ {
			err = tx.Run(statements[i].query, statements[i].args...)
		}
		return err
	})
	if errors.Is(err, sqldb.ErrUnchanged) {
		return ErrLadderChanged
	}
	return err
}

// PruneLadder keeps only so many of the newest finished games, and as many pairs. It
// gives the ids of the others to pruned, as [Store.Prune] does.
func (s *Store) PruneLadder(ctx context.Context, keep int, pruned func(games []string)) error {
	newest, err := query(LowPriority(ctx), s, sqldb.Value[int64], finishedOnLadder+`ORDER BY number DESC LIMIT 1 OFFSET $1`, keep)
	if err != nil || len(newest) == 0 {
		return err
	}
	if err := s.deleteAll(ctx, finishedOnLadder+`AND number <= $1 LIMIT $2`, newest[0], pruned); err != nil {
		return err
	}
	return s.submit(ctx, func(tx *sqldb.Tx) error {
		return tx.Run(`DELETE FROM ladder_pairs WHERE done AND number <= (SELECT max(number) FROM ladder_pairs) - $1`, keep)
	})
}

// LadderVersions returns those on a board, other than a banned or deleted bot's.
func (s *Store) LadderVersions(ctx context.Context, board rules.Variant) ([]ladder.Version, error) {
	return query(ctx, s, scanVersion, selectVersions+`WHERE variant = $1 AND NOT banned AND NOT deleted ORDER BY v.number`, variantNumber(board))
}

// LadderGames returns a version's newest games that were counted and are not damaged.
func (s *Store) LadderGames(ctx context.Context, version, limit int) (games []game.Game, err error) {
	found, err := s.readGames(ctx, listOfVersion, version, limit)
	for _, g := range found {
		if g.damage == nil {
			games = append(games, g.Game)
		}
	}
	return games, err
}
