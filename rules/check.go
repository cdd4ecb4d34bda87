package rules

// Verdict is what [Check] finds.
type Verdict struct {
	Status Status `json:"status"`
	Error  string `json:"error,omitempty"` // why the status is Error
}

// Check says whether a legal game can reach a board, and if so how it stands.
// Cells must be exactly "", "X" or "O". The error is the first that applies:
//
//  1. A side, a row, the line length or a cell is out of bounds. It is named.
//  2. O has marks and X has none: "Player one must start the game".
//  3. X has neither as many marks as O nor one more: "Players take turns making
//     moves".
//  4. The side that did not move last has a line, or the last mover's lines have
//     no cell in common. For X's lines: "Player two played after game was
//     already won". For O's: "Player one played after game was already won".
func Check(board [][]string, lineLength int) Verdict {
	return Classic.Check(board, lineLength)
}

// Check is like the function [Check], under a rule. Under Exact a longer line is no win,
// and a board is legal if some order of its moves makes no five before the last.
func (r Rule) Check(board [][]string, lineLength int) Verdict {
	g, err := r.FromRows(board, lineLength)
	if err != nil {
		return Verdict{Error, err.Error()}
	}
	return Verdict{Status: g.Status()}
}
