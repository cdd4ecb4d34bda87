package store

import (
	"database/sql"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestLowPriorityReadsLeaveConnectionsForPlay(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		s, _ := run(t, newPath(t))
		must(0, saveGames(t.Context(), s, newGame("g")))
		var viewers sync.WaitGroup
		finish := make(chan struct{})
		for range 3 * s.db.Readers.Size {
			viewers.Go(func() {
				must(query(LowPriority(t.Context()), s, func(*sql.Rows) (struct{}, error) { return <-finish, nil }, `SELECT 1`))
			})
		}
		synctest.Wait()
		expect(t, "the game", must(s.LoadGame(t.Context(), "g")).ID, "g")
		close(finish)
		viewers.Wait()
	})
}
