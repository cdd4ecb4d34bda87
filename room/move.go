package room

import (
	"errors"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// move makes its checks in the order that the protocol promises.
func move(g *Game, by actor, m *protocol.Move) outcome {
	cell, side := rules.Cell{X: m.X, Y: m.Y}, g.sideOf(by.player.ID)
	switch {
	case !g.hasReached(m.Seq):
		return refuseSeq(g, m.Seq)
	case side == rules.Empty:
		return refuseSpectator()
	case m.Seq < g.BoardSeq:
		return repeatedMove(g, by, cell)
	case g.Status == protocol.Waiting:
		return refuseWaiting()
	case g.Status.Over():
		return refuseOver()
	case side != g.turn():
		return refuse(protocol.NotYourTurn, "It is %v's turn. Wait for their move.", g.turn())
	}

	board, err := g.Board.Play(cell)
	if errors.Is(err, rules.ErrOutsideBoard) {
		v := g.Board.Variant()
		return refuse(protocol.OutsideBoard,
			"That cell is outside the board: x must be 0 to %d, and y 0 to %d.", v.Width-1, v.Height-1)
	}
	if err != nil {
		return refuse(protocol.CellTaken, "That cell is already taken. Choose a free one.")
	}
	if due := g.TurnBegan.Add(g.pace()); g.pace() > 0 && by.Now.Before(due) {
		return outcome{notBefore: due}
	}

	played := outcome{save: make([]Game, 1)}
	played.save[0] = *g
	played.turn = played.save[0].play(by.Moment, cell, board)
	return played
}

// play makes a legal move, and returns its announcement unless it ends the game.
func (g *Game) play(m Moment, cell rules.Cell, after rules.Game) *protocol.Turn {
	side := g.turn()
	g.endTurn(m)
	g.TimeLeft = g.TimeLeft.With(side, g.TimeLeft.Of(side)+g.increment(len(g.Moves)))
	g.Seq, g.ChangedAt, g.Board, g.Moves = g.BoardSeq, m.Now, after, append(g.Moves, cell)
	g.Underway = g.Underway || len(g.Moves) >= g.OpeningMoves+len(sides)
	switch after.Status() {
	case rules.Win:
		g.end(m, protocol.Win, side, protocol.ReasonLine)
		return nil
	case rules.Tie:
		g.end(m, protocol.Tie, rules.Empty, protocol.ReasonFull)
		return nil
	default:
		turn := &protocol.Turn{Game: g.ID, Seq: g.Seq, Mark: side, X: cell.X, Y: cell.Y, Turn: side.Other()}
		turn.TimeLeftMs, turn.GraceMs, turn.ClockRuns = g.shownClocks(m)
		return turn
	}
}

// repeatedMove answers a move that was made on an older board. It is never
// played, which is what makes sending a move again safe.
func repeatedMove(g *Game, by actor, cell rules.Cell) outcome {
	if mark := g.Board.At(cell); mark != rules.Empty && g.Seats.Of(mark).takenBy(by.player.ID) {
		return outcome{}
	}
	return refuse(protocol.Stale, "The board changed before your move arrived. Look again and choose a move.")
}
