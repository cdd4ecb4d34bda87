package terminal

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

// Scripts match these texts, so they never change.
const (
	notTwoNumbers = "Invalid input: you must enter the x and y coordinates separated by spaces"
	outsideBoard  = "Invalid input: those coordinates are outside the playable area"
	cellTaken     = "Invalid input: that space is already taken"
	catsGame      = "cat's game"
	wins          = "%s wins"
	playAgain     = "Play again?"
)

const (
	howToMove = `Enter a move as "x y": across, and then down. Enter "forfeit" to give up.`
	exactFive = "Exactly five in a row win: six or more do not."
	noGame    = "No game was joined."
	yesOrNo   = "Please answer yes or no."
)

var twoNumbers = regexp.MustCompile(`^([+-]?\d+)(?:[\s\p{Zs}]+,?|,[\s\p{Zs}])[\s\p{Zs}]*([+-]?\d+)$`)

// readMove returns a legal move, or else what to tell the player.
func readMove(game rules.Game, line string) (move rules.Cell, problem string) {
	numbers := twoNumbers.FindStringSubmatch(line)
	if numbers == nil {
		return move, notTwoNumbers
	}
	// A number that does not fit comes back as the nearest that does.
	x, _ := strconv.ParseInt(numbers[1], 10, 16)
	y, _ := strconv.ParseInt(numbers[2], 10, 16)
	move = rules.Cell{X: int(x) - 1, Y: int(y) - 1}
	switch _, err := game.Play(move); {
	case errors.Is(err, rules.ErrOutsideBoard):
		return move, outsideBoard
	case err != nil:
		return move, cellTaken
	default:
		return move, ""
	}
}

func isForfeit(line string) bool {
	return strings.EqualFold(line, "forfeit")
}

func readYesOrNo(line string) (yes, understood bool) {
	switch strings.ToLower(line) {
	case "y", "yes":
		return true, true
	case "n", "no", "forfeit":
		return false, true
	default:
		return false, false
	}
}

func isNo(line string) bool {
	yes, understood := readYesOrNo(line)
	return understood && !yes
}

func movePrompt(name string, side rules.Mark) string {
	return fmt.Sprintf("%s (%v), your move:", name, side)
}

func (s *Screen) sayMove(name string, side rules.Mark, move rules.Cell) {
	s.say("%s (%v) plays %d %d", name, side, move.X+1, move.Y+1)
}
