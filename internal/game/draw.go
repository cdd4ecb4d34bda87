package game

import (
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func checkDraw(g *Game, _ Actor, _ rules.Mark) error {
	return g.checkInPlay()
}

func agreeDraw(g *Game, by Actor, _ rules.Mark) ([]Change, error) {
	return g.finish(by.Moment, protocol.Tie, rules.Empty, protocol.ReasonAgreement), nil
}
