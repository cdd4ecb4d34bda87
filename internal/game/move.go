package game

import (
	"errors"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Move is [Step] for a move. It makes its checks in the order that the protocol promises.
func Move(g *Game, by *Actor, m *protocol.Move) ([]Change, error) {
	cell, side := rules.Cell{X: m.X, Y: m.Y}, g.SideOf(by.Player.ID)
	switch {
	case !g.hasReached(m.Seq):
		return nil, errFutureSeq(g, m.Seq)
	case side == rules.Empty:
		return nil, errSpectator
	case m.Seq < g.BoardSeq:
		return nil, checkRepeatedMove(g, by, cell)
	case g.Status != protocol.Play:
		return nil, g.checkInPlay()
	case side != g.Turn():
		return nil, protocol.NotYourTurn.Errorf("It is %v's turn. Wait for their move.", g.Turn())
	}

	board, err := g.Board.Play(cell)
	if errors.Is(err, rules.ErrOutsideBoard) {
		v := g.Board.Variant()
		return nil, protocol.OutsideBoard.Errorf(
			"That cell is outside the board: x must be 0 to %d, and y 0 to %d.", v.Width-1, v.Height-1)
	}
	if err != nil {
		return nil, protocol.CellTaken.Errorf("That cell is already taken. Choose a free one.")
	}
	if due := g.TurnBegan.Add(g.pace()); g.pace() > 0 && by.Now.Before(due) {
		return nil, TooEarly{due}
	}
	if g.Budgets == nil {
		return play(g, by.Moment, cell, board), nil
	}
	taken := g.timeTaken(by, m)
	if taken > g.budgetLimit() {
		return award(g, by.Moment, side.Other(), protocol.ReasonTime), nil
	}
	changes := play(g, by.Moment, cell, board)
	changes[0].Game.TimesMs = append(slices.Clip(g.TimesMs), int(taken.Milliseconds()))
	return changes, nil
}

// play makes a legal move, which gives the board after.
func play(g *Game, m Moment, cell rules.Cell, after rules.Game) []Change {
	kind, side := Moved, g.Turn()
	blocked := g.Policy.EarlyTie && !after.CanWin(rules.X) && !after.CanWin(rules.O)
	if after.Status() != rules.Play || blocked {
		kind = Ended
	}
	next, changes := g.change(kind, m.Now)
	next.endTurn(m)
	next.TimeLeft = next.TimeLeft.With(side, next.TimeLeft.Of(side)+g.increment(len(g.Moves)))
	next.Board, next.Moves = after, append(next.Moves, cell)
	next.Underway = g.Underway || len(next.Moves) >= g.OpeningMoves+len(sides)
	switch {
	case after.Status() == rules.Win:
		next.end(m, protocol.Win, after.Winner(), protocol.ReasonLine)
	case after.Status() == rules.Tie:
		next.end(m, protocol.Tie, rules.Empty, protocol.ReasonFull)
	case blocked:
		next.end(m, protocol.Tie, rules.Empty, protocol.ReasonBlocked)
	}
	return changes
}

// checkRepeatedMove answers a move that was made on an older board. It is never
// played, which is what makes sending a move again safe.
func checkRepeatedMove(g *Game, by *Actor, cell rules.Cell) error {
	if mark := g.Board.At(cell); mark != rules.Empty && g.Seats.Of(mark).TakenBy(by.Player.ID) {
		return nil
	}
	return protocol.Stale.Errorf("The board changed before your move arrived. Look again and choose a move.")
}
