// Package analysis finds the move that decided a finished game, and who stood better after each.
package analysis

import (
	"context"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Finding is what kind of thing decided a game.
type Finding string

// The findings.
const (
	LosingMove    Finding = "losing_move"     // the loser's last move for which a better one was found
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

	Positions []Standing `json:"positions"` // the empty board, and then after each move
}

// Standing is who stands better in a position.
type Standing struct {
	// Lead is from -1, a win for O, to 1, a win for X. If it is proved, it is -1, 0 or 1.
	Lead   float64 `json:"lead"`
	Proved bool    `json:"proved"`
}

// Config is what an analysis may use. Counting nodes rather than time gives everyone who
// asks the same answer.
type Config struct {
	// CheckNodes is the budget for checking one position of a classic board. A first look at
	// every position takes as much as two checks, and there are at most maxChecks after it.
	CheckNodes int

	// WithCore calls search, which takes about as long as one check, or returns why it cannot.
	WithCore func(search func()) error
}

const (
	maxChecks = 12

	// gomokuNodeCost is about how many nodes of a classic board take as long as one of Gomoku.
	gomokuNodeCost = 4

	// leastGain is how much better than the move played an estimated move must be.
	leastGain = 0.05

	// A side whose estimated lead is below hopelessLead is taken to have lost already. A longer
	// search often refutes the defences that are found there.
	hopelessLead = -0.35
)

// Analyse works back from the end of a game that has a result. It fails only if ctx ends,
// WithCore fails, or the moves are not legal.
func Analyse(ctx context.Context, state *protocol.State, config Config) (Report, error) {
	if state.Rule != rules.Classic {
		config.CheckNodes /= gomokuNodeCost
	}
	a := &analyser{Config: config, state: state}
	if err := a.survey(ctx); err != nil {
		return Report{}, err
	}
	find := a.losingMove
	if state.Winner == rules.Empty {
		find = a.missedWin
	}
	report, err := find(ctx)
	report.Positions = a.standings()
	return report, err
}

func (a *analyser) losingMove(ctx context.Context) (Report, error) {
	loser := a.state.Winner.Other()
	if end := a.positions[len(a.state.Moves)]; !end.lostBy(loser) { // it ended by time or by resignation
		return Report{Finding: Nothing, Proved: end.proved()}, nil
	}
	alwaysLost := true
	for i := len(a.state.Moves) - 1; i >= a.state.OpeningMoves; i-- {
		if a.positions[i].mover != loser {
			continue
		}
		found, err := a.hasBetterMove(ctx, i)
		if err != nil {
			return Report{}, err
		}
		if found {
			return a.blame(LosingMove, i), nil
		}
		alwaysLost = alwaysLost && a.positions[i].lostBy(loser)
	}
	if alwaysLost {
		return Report{Finding: LostFromStart, Proved: true}, nil
	}
	return Report{Finding: Nothing}, nil
}

// hasBetterMove reports whether the best move of position i is better than the one played.
func (a *analyser) hasBetterMove(ctx context.Context, i int) (bool, error) {
	before, played := a.positions[i], a.positions[i+1]
	if !before.proved() && before.estimate < hopelessLead {
		return false, nil
	}
	err := a.check(ctx, before)
	if err != nil || !before.settled() || before.Value == bots.Loss || before.Move == a.state.Moves[i] {
		return false, err
	}
	lead, err := a.leadAfterBestMove(ctx, before)
	if err != nil || lead == -1 {
		return false, err
	}
	if err := a.check(ctx, played); err != nil {
		return false, err
	}
	return lead > played.leadOf(before.mover)+leastGain, nil
}

// leadAfterBestMove checks the position after the move, and then the one after the best reply,
// since the move may only put off a loss beyond the first search's horizon. It returns the
// mover's lead, or -1 if the move loses or the checks have run out.
func (a *analyser) leadAfterBestMove(ctx context.Context, before *position) (float64, error) {
	if before.proved() {
		return before.leadOf(before.mover), nil
	}
	moved, err := a.checkAfterBestMove(ctx, before)
	if err != nil || !moved.settled() {
		return -1, err
	}
	if !moved.proved() {
		answered, err := a.checkAfterBestMove(ctx, moved)
		if err != nil || !answered.settled() || answered.lostBy(before.mover) {
			return -1, err
		}
	}
	return moved.leadOf(before.mover), nil
}

func (a *analyser) missedWin(ctx context.Context) (Report, error) {
	end := a.positions[len(a.state.Moves)]
	for _, side := range [...]rules.Mark{rules.X, rules.O} {
		if end.lostBy(side.Other()) {
			return Report{Finding: DrawnWhenWon, Proved: true, Mark: side}, nil
		}
	}
	proved := end.proved()
	for i := len(a.state.Moves) - 1; i >= a.state.OpeningMoves; i-- {
		before, played := a.positions[i], a.positions[i+1]
		proved = proved && before.proved()
		if before.Value != bots.Win || before.Move == a.state.Moves[i] {
			continue
		}
		if err := a.check(ctx, played); err != nil {
			return Report{}, err
		}
		if played.settled() && played.Value != bots.Loss {
			return a.blame(MissedWin, i), nil
		}
	}
	return Report{Finding: Nothing, Proved: proved}, nil
}

func (a *analyser) blame(finding Finding, i int) Report {
	before := a.positions[i]
	return Report{
		Finding: finding, Proved: before.proved() && a.positions[i+1].proved(), Number: i + 1, Mark: before.mover,
		Played: &a.state.Moves[i], Better: &before.Move, BetterValue: before.Value,
	}
}
