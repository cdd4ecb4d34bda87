package gomoku

import (
	"math/rand/v2"
	"testing"

	"github.com/tictactoe/tictactoe/bots/internal/limit"
	"github.com/tictactoe/tictactoe/bots/internal/search"
	"github.com/tictactoe/tictactoe/rules"
)

// Only wins that fours alone do not give are checked, and by the other engine.
func TestAWinByThreatsIsAWinAfterItsFirstMove(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for checked := 0; checked < 40; {
		game := scattered(empty(9, 9, rules.Classic), 30+random.IntN(10), random)
		s := searcher{board: *loaded(game), Budget: limit.Budget{}.Until(t.Context()), table: make(table, 64)}
		s.Limit = 300
		if _, over := s.decided(); over || s.count(s.turn.other(), fives) > 0 {
			continue
		}
		if _, byFours := s.winByFours(); byFours {
			continue
		}
		if _, found := s.winByThreats(60, 0, noCell); !found {
			continue
		}
		checked++
		got := search.Best(t.Context(), search.Request{Game: must(game.Play(s.winningMove.coords())), Nodes: 5_000_000})
		if got.Value != search.Loss {
			t.Errorf("after %v the other side has %+v, at\n%v", s.winningMove.coords(), got, game)
		}
	}
}

// Each win begins with threats that look like wasted moves.
func TestItFindsWinsWhoseThreatsLookUnlikely(t *testing.T) {
	for _, moves := range []string{
		"275463336535646655468575",
		"775564346566754474765647",
		"67562637554465454354646646366353852718",
		"275472734355647556446665853545343326532414237646133758",
	} {
		game := empty(10, 10, rules.Classic)
		for i := 0; i < len(moves); i += 2 {
			game = must(game.Play(rules.Cell{X: int(moves[i] - '0'), Y: int(moves[i+1] - '0')}))
		}
		if got := Best(t.Context(), Request{Game: game, Nodes: 12_000}); got.Value != search.Win {
			t.Errorf("got %+v, at %s\n%v", got, moves, game)
		}
	}
}
