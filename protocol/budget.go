package protocol

import (
	"github.com/tictactoe/tictactoe/rules"
)

// Budget is what one side of a tournament's game may spend on its moves.
type Budget struct {
	ThinkMs int    `json:"thinkMs"`         // for each move, unless it has a Clock
	Clock   *Clock `json:"clock,omitempty"` // for the whole game, from its first move after the opening
	Nodes   int    `json:"nodes,omitempty"` // positions for each move, if above zero

	// MarginMs is the most by which its moves may overrun, all together.
	MarginMs int `json:"marginMs"`

	// SelfTimed says that the server believes the ThinkMs of its moves, and leaves the
	// margin to whoever runs it. That is for house bots and the maker's own engines.
	SelfTimed bool `json:"selfTimed,omitempty"`
}

// Left returns what a side has after moves that took these times: the time for its next
// move, or all that is on its clock, and the rest of its margin.
func (b Budget) Left(timesMs []int) (allowedMs, marginMs int) {
	allowedMs, marginMs = b.ThinkMs, b.MarginMs
	if b.Clock != nil {
		allowedMs = max(b.Clock.InitialMs, b.Clock.IncrementMs)
	}
	for _, spent := range timesMs {
		marginMs -= max(0, spent-allowedMs)
		if b.Clock != nil {
			allowedMs = max(0, allowedMs-spent) + b.Clock.IncrementMs
		}
	}
	return allowedMs, marginMs
}

// TimesOf picks one side's from the times of the moves after an opening.
func TimesOf(side rules.Mark, openingMoves int, timesMs []int) (own []int) {
	for i, spent := range timesMs {
		if byX := (openingMoves+i)%2 == 0; byX == (side == rules.X) {
			own = append(own, spent)
		}
	}
	return own
}
