package main

import (
	"fmt"

	"github.com/tictactoe/tictactoe/rules"
)

// boardFlags choose a variant.
type boardFlags struct {
	Width      *int       `placeholder:"3" help:"Cells across, 3 to 10. With --rule, 5 to 20, and 15 by default."`
	Height     *int       `placeholder:"3" help:"Cells down, likewise."`
	LineLength *int       `placeholder:"3" help:"Marks in a row that win, from 3 to the shorter side. With --rule, 5."`
	Rule       rules.Rule `placeholder:"RULE" help:"Gomoku: freestyle, where five or more win, or exact, where only five do."`
}

// variant keeps a 0 that was given, so that it is refused.
func (f boardFlags) variant() rules.Variant {
	v := rules.Variant{Rule: f.Rule}.WithDefaults()
	for size, given := range map[*int]*int{&v.Width: f.Width, &v.Height: f.Height, &v.LineLength: f.LineLength} {
		if given != nil {
			*size = *given
		}
	}
	if v.Validate() != nil {
		return v
	}
	return v.WithDefaults()
}

// checkBoard is [rules.Variant.Validate], and also names --rule if that would allow the board.
func (f boardFlags) checkBoard() error {
	given := f.variant()
	err := given.Validate()
	f.Rule = rules.Freestyle
	if err != nil && max(given.Width, given.Height) > rules.MaxSize && f.variant().Validate() == nil {
		return fmt.Errorf("%w. For Gomoku on a larger board, add --rule freestyle", err)
	}
	return err
}
