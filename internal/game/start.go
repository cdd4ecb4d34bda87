package game

import (
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Start returns a game ready for its first save. It takes the fixed fields and
// the seats from draft. Any error is a [protocol.BadRequest].
func Start(draft Game, variant rules.Variant, opening []rules.Cell, now time.Time) (Game, error) {
	board, err := replay(variant, opening)
	if err != nil {
		return Game{}, err
	}
	if board.Status() != rules.Play {
		return Game{}, protocol.BadRequest.Errorf("The opening already ends the game. Give fewer moves.")
	}

	g := draft
	g.Seq, g.BoardSeq = 1, 1
	g.Board, g.Moves, g.OpeningMoves = board, slices.Clip(opening), len(opening)
	g.CreatedAt, g.TurnBegan, g.ChangedAt = now, now, now
	initial := time.Duration(max(g.Clock.InitialMs, g.Clock.IncrementMs)) * time.Millisecond
	g.TimeLeft = protocol.Sides[time.Duration]{X: initial, O: initial}
	g.Status = statusOfSeats(g.Seats)
	return g, nil
}

func replay(variant rules.Variant, moves []rules.Cell) (rules.Game, error) {
	board, err := rules.New(variant)
	if err != nil {
		return board, protocol.BadRequest.Errorf("There is no such board: %v.", err)
	}
	for i, cell := range moves {
		board, err = board.Play(cell)
		if err != nil {
			return board, protocol.BadRequest.Errorf("Move %d of the opening cannot be played: %v.", i+1, err)
		}
	}
	return board, nil
}

func statusOfSeats(seats protocol.Sides[Seat]) protocol.Status {
	if seats.X.Taken && seats.O.Taken {
		return protocol.Play
	}
	return protocol.Waiting
}
