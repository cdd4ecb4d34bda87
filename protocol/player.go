package protocol

import "github.com/tictactoe/tictactoe/rules"

// Player is a person or a bot. A person's name may change and need not be
// unique; a bot's is unique, and only the server's operator can change it.
type Player struct {
	ID   string `json:"id"`
	Name string `json:"name"`
	Bot  bool   `json:"bot"`
}

// Sides holds one value for X and one for O.
type Sides[T any] struct {
	X T `json:"X"`
	O T `json:"O"`
}

// Of returns O's value for [rules.O], and otherwise X's.
func (s Sides[T]) Of(side rules.Mark) T {
	if side == rules.O {
		return s.O
	}
	return s.X
}

// With returns a copy of s in which side has the given value.
func (s Sides[T]) With(side rules.Mark, value T) Sides[T] {
	if side == rules.O {
		s.O = value
	} else {
		s.X = value
	}
	return s
}
