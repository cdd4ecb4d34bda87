package picture

import (
	"strconv"

	"github.com/tictactoe/tictactoe/protocol"
)

// Rewind returns a state that is drawn with only the first moves of a game. It refuses
// a count that is not a number of moves that the game has had.
func Rewind(state *protocol.State, count string) (*protocol.State, error) {
	moves, err := strconv.Atoi(count)
	if err != nil || moves < 0 || moves > len(state.Moves) {
		return nil, protocol.BadRequest.Errorf(`"moves" must be a whole number from 0 to %d.`, len(state.Moves))
	}
	earlier := *state
	if moves < len(state.Moves) {
		earlier.Moves, earlier.Line = state.Moves[:moves], nil
	}
	return &earlier, nil
}
