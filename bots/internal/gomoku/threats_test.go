package gomoku

import (
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// One table serves both budgets, and the other engine checks each win.
func TestADeeperNodeFindsTrueWinsByThreatsThatALeafMisses(t *testing.T) {
	random, checked := rand.New(rand.NewPCG(4, 4)), 0
	for range 3000 {
		game := scattered(empty(9, 9, rules.Classic), 24+random.IntN(10), random)
		s := searcher{board: *loaded(game), Budget: limit.NewBudget(t.Context(), 100, 0, 0), table: make(table, 64)}
		if _, over := s.decided(); over || s.count(s.turn.other(), fives) > 0 {
			continue
		}
		_, atLeaf := s.winByThreats(threatBudget(0), 0, noCell)
		_, deeper := s.winByThreats(threatBudget(16*ply), 0, noCell)
		if atLeaf || !deeper {
			continue
		}
		checked++
		got := search.Best(t.Context(), search.Request{Game: must(game.Play(s.winningMove.coords())), Nodes: 5_000_000})
		if got.Value != search.Loss {
			t.Errorf("after %v the other side has %+v, at\n%v", s.winningMove.coords(), got, game)
		}
	}
	if checked < 30 {
		t.Errorf("only %d wins were found", checked)
	}
}
