package housebots

import (
	"context"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/rules"
)

func TestAnEntrantWaitsForACoreHoweverLongThatTakes(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		pool := searchpool.New(2)
		go pool.WithCore(t.Context(), func() { time.Sleep(time.Minute) })
		synctest.Wait()
		board, _ := rules.New(rules.Variant{Width: 3, Height: 3, LineLength: 3})
		began := time.Now()
		_, err := entrant{"hard", game.Slot{Think: 100 * time.Millisecond}, pool}.Move(context.Background(), bots.Position{Game: board})
		if waited := time.Since(began); err != nil || waited != time.Minute {
			t.Errorf("it moved after %v, with %v", waited, err)
		}
	})
}
