package game

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// movesKept is how many moves stand if asker's last is taken back. On a shared
// device, that is whoever moved last.
func (g *Game) movesKept(asker rules.Mark) int {
	if asker == g.Turn() && !g.sharedDevice() {
		return len(g.Moves) - 2
	}
	return len(g.Moves) - 1
}

func checkTakeback(g *Game, _ Actor, asker rules.Mark) error {
	switch {
	case g.Status != protocol.Play:
		return g.checkInPlay()
	case g.Policy.NoTakebacks:
		return errRuledOut(protocol.ProposeTakeback)
	case g.movesKept(asker) < g.OpeningMoves, g.movesKept(asker) == 0 && g.Swapped:
		return protocol.NotAllowed.Errorf("You have made no move to take back.")
	default:
		return nil
	}
}

// takeBack gives back no time. It takes back the increments too, but never a
// side's last second.
func takeBack(g *Game, by Actor, asker rules.Mark) ([]Change, error) {
	kept := slices.Clone(g.Moves[:g.movesKept(asker)])
	board, err := replay(g.Board.Variant(), kept)
	if err != nil {
		return nil, err
	}
	next, changes := g.change(TookBack, by.Now)
	next.endTurn(by.Moment)
	for undone := len(kept); undone < len(g.Moves); undone++ {
		side := sides[undone%len(sides)]
		left := next.TimeLeft.Of(side)
		next.TimeLeft = next.TimeLeft.With(side, max(left-g.increment(undone), min(left, time.Second)))
	}
	next.Board, next.Moves = board, kept
	return changes, nil
}
