package room

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// movesKept is how many moves stand if asker's last is taken back. On a shared
// device, that is whoever moved last.
func (g *Game) movesKept(asker rules.Mark) int {
	if asker == g.turn() && !g.shared() {
		return len(g.Moves) - 2
	}
	return len(g.Moves) - 1
}

func checkTakeback(g Game, by actor, asker rules.Mark) outcome {
	if checked := checkInPlay(g, by, asker); checked.refusal != nil {
		return checked
	}
	if g.inTournament() {
		return refuseInTournament(protocol.ProposeTakeback)
	}
	if g.movesKept(asker) < g.OpeningMoves {
		return refuse(protocol.NotAllowed, "You have made no move to take back.")
	}
	return outcome{}
}

// takeBack gives back no time. It takes back the increments too, but never a
// side's last second.
func takeBack(g Game, by actor, asker rules.Mark) outcome {
	kept := slices.Clone(g.Moves[:g.movesKept(asker)])
	board, err := replay(g.Board.Variant(), kept)
	if err != nil {
		return refuse(protocol.NotAllowed, "%v", err)
	}
	g.endTurn(by.Moment)
	for undone := len(kept); undone < len(g.Moves); undone++ {
		side := sides[undone%len(sides)]
		left := g.TimeLeft.Of(side)
		g.TimeLeft = g.TimeLeft.With(side, max(left-g.increment(undone), min(left, time.Second)))
	}
	g.Board, g.Moves = board, kept
	return change(g, by.Now)
}
