package gomocup

import (
	"fmt"

	"github.com/tictactoe/tictactoe/rules"
)

// The bits of INFO rule. With none, a line of five or more wins.
const (
	exactBit = 1 << iota
	continuousBit
	renjuBit
	caroBit
)

// ruleNumber returns a variant's value of INFO rule.
func ruleNumber(v rules.Variant) int {
	if v.Rule == rules.Exact {
		return exactBit
	}
	return 0
}

// checkRule refuses a value of INFO rule that is not played.
func checkRule(number int64) error {
	name := "that rule"
	switch {
	case number == 0 || number == exactBit:
		return nil
	case number < 0:
	case number&renjuBit != 0:
		name = "renju"
	case number&caroBit != 0:
		name = "caro"
	case number&continuousBit != 0:
		name = "the continuous game"
	}
	return fmt.Errorf("%s is not played: INFO rule must be 0 (five or more win) or 1 (exactly five), not %d", name, number)
}

// withRule returns a board under the rule that its size and the manager call for.
func withRule(board rules.Variant, exact bool) rules.Variant {
	switch {
	case exact:
		board.Rule = rules.Exact
	case board.LineLength == rules.GomokuLine && max(board.Width, board.Height) > rules.MaxSize:
		board.Rule = rules.Freestyle
	}
	return board
}
