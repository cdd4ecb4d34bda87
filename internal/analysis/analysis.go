// Package analysis finds the move that decided a finished game.
package analysis

import (
	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Finding is what kind of thing decided a game.
type Finding string

// The findings.
const (
	LosingMove    Finding = "losing_move"     // the loser's last move from a position that was not lost
	MissedWin     Finding = "missed_win"      // in a tie, the last win that was missed
	DrawnWhenWon  Finding = "drawn_when_won"  // a draw was agreed although Mark could win
	LostFromStart Finding = "lost_from_start" // the loser had no move that avoided the loss
	Nothing       Finding = "nothing"
)

// Report is a finding, and for the first two kinds the move and a better one.
type Report struct {
	Finding Finding `json:"finding"`
	Proved  bool    `json:"proved"` // or else estimated

	Number      int         `json:"number,omitempty"` // of the move, from 1
	Mark        rules.Mark  `json:"mark,omitempty"`
	Played      *rules.Cell `json:"played,omitempty"`
	Better      *rules.Cell `json:"better,omitempty"`
	BetterValue bots.Value  `json:"betterValue,omitempty"` // Unknown if Better is an estimate
}

// Solver solves a position within some budget.
type Solver func(rules.Game) (bots.Solution, error)

// Analyse works back from the end of a game that has a result. It fails only if
// solve does, or the moves are not legal.
func Analyse(state *protocol.State, solve Solver) (Report, error) {
	game, err := rules.New(state.Variant)
	positions := []rules.Game{game}
	for i := 0; err == nil && i < len(state.Moves); i++ {
		game, err = game.Play(state.Moves[i])
		positions = append(positions, game)
	}
	if err != nil {
		return Report{}, err
	}
	if state.Winner == rules.Empty {
		return missedWin(state, positions, solve)
	}
	return losingMove(state, positions, solve)
}

func losingMove(state *protocol.State, positions []rules.Game, solve Solver) (Report, error) {
	loser, last := state.Winner.Other(), positions[len(positions)-1]
	if last.Status() == rules.Play { // it ended by time or by resignation
		end, err := solve(last)
		lost := bots.Win // the value, for the side to move, of a position that the loser has lost
		if last.Turn() == loser {
			lost = bots.Loss
		}
		if end.Value != lost {
			return Report{Finding: Nothing, Proved: end.Value != bots.Unknown}, err
		}
	}

	proved := true // that the loser was lost at each later turn
	for i := len(state.Moves) - 1; i >= state.OpeningMoves; i-- {
		if positions[i].Turn() != loser {
			continue
		}
		best, err := solve(positions[i])
		switch {
		case err != nil:
			return Report{}, err
		case best.Value == bots.Loss:
		case best.Move == state.Moves[i]: // the search knows nothing better, so look earlier
			proved = false
		default:
			return report(LosingMove, proved && best.Value != bots.Unknown, state, i, best), nil
		}
	}
	return Report{Finding: LostFromStart, Proved: proved}, nil
}

func missedWin(state *protocol.State, positions []rules.Game, solve Solver) (Report, error) {
	proved, after := true, bots.Tie // after is the value of positions[i+1]
	if last := positions[len(positions)-1]; last.Status() == rules.Play {
		end, err := solve(last)
		if err != nil {
			return Report{}, err
		}
		if end.Value == bots.Win || end.Value == bots.Loss {
			winner := map[bots.Value]rules.Mark{bots.Win: last.Turn(), bots.Loss: last.Turn().Other()}[end.Value]
			return Report{Finding: DrawnWhenWon, Proved: true, Mark: winner}, nil
		}
		proved, after = end.Value != bots.Unknown, end.Value
	}
	for i := len(state.Moves) - 1; i >= state.OpeningMoves; i-- {
		best, err := solve(positions[i])
		if err != nil {
			return Report{}, err
		}
		if best.Value == bots.Win && after != bots.Loss && best.Move != state.Moves[i] {
			return report(MissedWin, after != bots.Unknown, state, i, best), nil
		}
		proved, after = proved && best.Value != bots.Unknown, best.Value
	}
	return Report{Finding: Nothing, Proved: proved}, nil
}

func report(finding Finding, proved bool, state *protocol.State, move int, best bots.Solution) Report {
	return Report{
		Finding: finding, Proved: proved, Number: move + 1, Mark: rules.X + rules.Mark(move%2),
		Played: &state.Moves[move], Better: &best.Move, BetterValue: best.Value,
	}
}
