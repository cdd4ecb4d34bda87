package bots_test

import (
	"context"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

// refusingLender counts the cores that it is asked for, and lends none.
type refusingLender struct {
	asked atomic.Int64
}

func (l *refusingLender) Lend(context.Context, func(context.Context)) { l.asked.Add(1) }

func TestOptionsCanBeCompared(t *testing.T) {
	lender := new(refusingLender)
	seen := map[bots.Options]bool{{Seed: 1}: true, {Lender: lender}: true}
	if !seen[bots.Options{Seed: 1}] || !seen[bots.Options{Lender: lender}] || seen[bots.Options{Lender: new(refusingLender)}] {
		t.Errorf("options are not equal by their fields: %v", seen)
	}
}

func TestOnlyNightmareAsksForCoresAndOnlyWithoutAProof(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		for _, c := range []struct {
			bot  string
			side int
			want int64
		}{{"nightmare", 15, 2}, {"nightmare", 10, 2}, {"nightmare", 6, 0}, {"hard", 15, 0}, {"hard", 10, 0}} {
			lender := new(refusingLender)
			bot := house(t, c.bot, bots.Options{Think: time.Millisecond, Cores: 3, Lender: lender})
			_, err := bot.Move(t.Context(), bots.Position{Game: after(t, gomokuBoard(c.side, c.side, rules.Freestyle), 3, 3)})
			if err != nil || lender.asked.Load() != c.want {
				t.Errorf("%+v: it asked for %d: %v", c, lender.asked.Load(), err)
			}
		}
	})
}
