package grid

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// positions yields each unfinished position of some random games on a variant.
func positions(v rules.Variant, games int, visit func(rules.Game)) {
	random := rand.New(rand.NewPCG(uint64(v.Width*100+v.Height), uint64(v.LineLength)))
	for range games {
		for game, _ := rules.New(v); game.Status() == rules.Play; {
			visit(game)
			moves := game.LegalMoves()
			game, _ = game.Play(moves[random.IntN(len(moves))])
		}
	}
}

func TestWinsAndThreatsAgreeWithCountingEachLine(t *testing.T) {
	for _, v := range rules.Variants() {
		board := Of(v)
		positions(v, 2, func(game rules.Game) {
			p := PositionOf(game)
			var short [rules.MaxSize + 1]bitboard.Set
			for _, line := range board.Lines {
				if missing := line.Minus(p.Mine); !line.Meets(p.Theirs) {
					short[missing.Count()] = short[missing.Count()].Or(missing)
				}
			}
			if board.Wins(p) != short[1] || board.Threats(p) != short[2] {
				t.Fatalf("%v %q: wins %v and threats %v", v, game.Rows(), slices.Collect(board.Wins(p).All()), slices.Collect(board.Threats(p).All()))
			}
		})
	}
}

func TestAForcedWinIsFoundAgainAfterEveryReply(t *testing.T) {
	followWins(t, (*Board).ForcedWin, 20,
		rules.Variant{Width: 4, Height: 8, LineLength: 4}, rules.Variant{Width: 6, Height: 6, LineLength: 4}, rules.Variant{Width: 10, Height: 10, LineLength: 5})
}

func TestAQuietWinIsFoundAgainAfterEveryReply(t *testing.T) {
	if testing.Short() {
		t.Skip("exhaustive")
	}
	quietSearch := 0
	followWins(t, func(b *Board, p Position) (bitboard.Cell, bool) {
		move, found := b.QuietWin(p)
		if _, forced := b.ForcedWin(p); found && !forced {
			quietSearch++
		}
		return move, found
	}, 4, rules.Variant{Width: 4, Height: 7, LineLength: 4})
	if quietSearch == 0 {
		t.Error("no win needed a quiet move")
	}
}

func followWins(t *testing.T, find func(*Board, Position) (bitboard.Cell, bool), games int, variants ...rules.Variant) {
	longest := 0
	var follow func(*Board, rules.Game, int)
	follow = func(board *Board, game rules.Game, moves int) {
		move, found := find(board, PositionOf(game))
		if !found && moves == 0 {
			return
		}
		after, err := game.Play(Coords(move))
		if !found || err != nil || after.Status() == rules.Tie {
			t.Fatalf("the win is lost at %q", game.Rows())
		}
		longest = max(longest, moves+1)
		for _, reply := range after.LegalMoves() {
			next, _ := after.Play(reply)
			if next.Status() != rules.Play {
				t.Fatalf("the other side escapes at %q", next.Rows())
			}
			follow(board, next, moves+1)
		}
	}
	for _, v := range variants {
		board := Of(v)
		positions(v, games, func(game rules.Game) { follow(board, game, 0) })
	}
	if longest < 6 {
		t.Errorf("the longest win had only %d moves", longest)
	}
}
