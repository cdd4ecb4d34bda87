package tournament

import (
	"cmp"
	"context"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// trials are the searches that a fair opening passes: none finds a win, or a larger lead for
// either side. Most attempts fail a cheap one. They are bounded in nodes, so that a seed
// gives the same openings on any machine.
var trials = [...]trial{{500, 2000, 900}, {4000, 1200, 600}, {20_000, 700, 300}}

// trial has a narrower lead for Gomoku, where there is room to turn a small one into a win.
type trial struct{ nodes, lead, gomokuLead int }

func (t trial) leadOn(v rules.Variant) int {
	if v.Rule != rules.Classic {
		return t.gomokuLead
	}
	return t.lead
}

// verdict is how an opening did in the trials.
type verdict struct {
	passed int
	won    bool // the trial that it failed proved a win for either side
	lead   int  // in that trial; for a win, less the longer it takes
}

func (v verdict) fair() bool {
	return v.passed == len(trials)
}

// decided is false for an opening that missed only the last trial's narrow lead.
func (v verdict) decided() bool {
	return v.won || v.passed < len(trials)-1
}

// attemptsWorthMaking is more after a near miss, so that bad luck is not blamed on the board.
func (v verdict) attemptsWorthMaking() int {
	switch {
	case v.fair():
		return 0
	case v.decided() && !v.won && v.passed > 0:
		return 2 * openingAttempts
	default:
		return openingAttempts
	}
}

func (v verdict) fairerThan(other verdict) bool {
	if v.won != other.won {
		return other.won
	}
	return cmp.Or(cmp.Compare(v.passed, other.passed), cmp.Compare(other.lead, v.lead)) > 0
}

func judge(ctx context.Context, game rules.Game) verdict {
	for passed, trial := range trials {
		found, _ := bots.Search(ctx, game, bots.Options{Nodes: trial.nodes}) // the game is not over
		switch lead := max(found.Score, -found.Score); {
		case found.Value == bots.Tie:
			return verdict{passed: len(trials)}
		case found.Value != bots.Unknown:
			return verdict{passed: passed, won: true, lead: -found.Distance}
		case lead > trial.leadOn(game.Variant()):
			return verdict{passed: passed, lead: lead}
		}
	}
	return verdict{passed: len(trials)}
}
