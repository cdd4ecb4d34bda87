package powercut

import (
	"context"
	"database/sql"
	"errors"
	"fmt"
	"reflect"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

var (
	errLost    = errors.New("something that was announced is lost")
	errDamaged = errors.New("the database is not whole")
)

// audit opens what a cut has left, and checks it. It returns the recording of that recovery.
func audit(ctx context.Context, left world, shown history) (*recorder, error) {
	r := record(left)
	defer r.stop()
	r.enter(recovering)
	s, err := store.Open(ctx, r.database())
	if err != nil {
		return r, fmt.Errorf("%w: %w", errDamaged, err)
	}
	r.enter(stopping)
	ctx, stop := context.WithCancel(ctx)
	var running sync.WaitGroup
	running.Go(func() { s.Run(ctx) })
	err = auditStore(ctx, s, r.database(), left.promises, shown)
	stop()
	running.Wait()
	return r, errors.Join(err, s.Close())
}

func auditStore(ctx context.Context, s *store.Store, path string, promised promises, shown history) error {
	ids, err := auditFile(ctx, path)
	if err != nil {
		return fmt.Errorf("%w: %w", errDamaged, err)
	}
	stored, results := map[string]picture{}, map[string]int{}
	for _, id := range ids {
		g, err := s.LoadGame(ctx, id)
		if err != nil {
			return fmt.Errorf("%w: %w", errDamaged, err)
		}
		p := pictureOf(g.State(game.Moment{Now: g.ChangedAt}))
		if seen, ok := shown[version{id, p.Seq}]; ok && !reflect.DeepEqual(p, seen) {
			return fmt.Errorf("%w: clients saw\n\t%+v, and it has\n\t%+v", errDamaged, seen, p)
		}
		stored[id] = p
		if g.Rated() && g.Status.Over() && g.Status != protocol.Aborted {
			results[p.Players.X]++
			results[p.Players.O]++
		}
	}
	for id, p := range stored {
		if p.Rematch != "" && stored[p.Rematch].Seq == 0 {
			return fmt.Errorf("%w: it lacks the rematch of game %s", errDamaged, id)
		}
	}
	for id, p := range promised.games {
		if stored[id].Seq < p.Seq {
			return fmt.Errorf("%w: game %s was shown at seq %d, and is stored at %d", errLost, id, p.Seq, stored[id].Seq)
		}
	}
	for player, token := range promised.tokens {
		if err := auditPlayer(ctx, s, player, token, results[player]); err != nil {
			return err
		}
	}
	return nil
}

// auditFile has SQLite check every page, index and reference, and returns the ids of all games.
func auditFile(ctx context.Context, path string) (ids []string, err error) {
	db := must(sql.Open("sqlite", path))
	defer db.Close()
	var verdict string
	var dangling int
	err = db.QueryRowContext(ctx, `SELECT (SELECT group_concat(integrity_check) FROM pragma_integrity_check),
		(SELECT count(*) FROM pragma_foreign_key_check)`).Scan(&verdict, &dangling)
	if err != nil {
		return nil, err
	}
	if verdict != "ok" || dangling > 0 {
		return nil, fmt.Errorf("SQLite finds %d dangling references, and says: %.200s", dangling, verdict)
	}
	rows, err := db.QueryContext(ctx, `SELECT id FROM games`)
	if err != nil {
		return nil, err
	}
	defer rows.Close()
	for rows.Next() {
		var id string
		must(0, rows.Scan(&id))
		ids = append(ids, id)
	}
	return ids, rows.Err()
}

// auditPlayer checks that a token works, and that its player's ratings count each of their results once.
func auditPlayer(ctx context.Context, s *store.Store, player, token string, results int) error {
	if found, err := s.PlayerByToken(ctx, token); err != nil || found.ID != player {
		return errors.Join(fmt.Errorf("%w: the token of player %s", errLost, player), err)
	}
	standings, err := s.StandingsAt(ctx, player, time.Now())
	counted := 0
	for _, standing := range standings {
		counted += standing.Games
	}
	if err != nil || counted != results {
		return errors.Join(fmt.Errorf("%w: player %s has %d rated results, and a rating of %d", errDamaged, player, results, counted), err)
	}
	return nil
}
