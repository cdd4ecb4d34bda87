package analysis

import (
	"context"
	"math"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// An estimate is a lead of less than maxEstimate, and half of that at a score of halfLeadScore.
	maxEstimate   = 0.9
	halfLeadScore = 2000

	estimateNodes = 5000
)

// position is a board, and what is known of it.
type position struct {
	game          rules.Game
	mover         rules.Mark // who is to move, or would be if the game were not over
	bots.Solution            // for mover
	estimate      float64    // of mover's lead, while the value is unknown
	checked       bool
}

func (p *position) after(move rules.Cell) (*position, error) {
	game, err := p.game.Play(move)
	next := &position{game: game, mover: p.mover.Other()}
	next.Value = map[rules.Status]bots.Value{rules.Play: bots.Unknown, rules.Win: bots.Loss, rules.Tie: bots.Tie}[game.Status()]
	return next, err
}

// search finds the value and the best move, or else an estimate.
func (p *position) search(ctx context.Context, nodes int) (err error) {
	if p.game.Status() != rules.Play {
		return nil
	}
	p.Solution, err = bots.Solve(ctx, p.game, bots.Options{Nodes: nodes})
	if err != nil || p.proved() {
		return err
	}
	share := estimateNodes
	if p.game.Variant().Rule != rules.Classic { // its games can be four times as long
		share = min(share, nodes/4+1)
	}
	// A score favours the side that made the search's last move, so each side makes it once.
	score := 0.0
	for _, depth := range [...]int{3, 4} {
		found, err := bots.Search(ctx, p.game, bots.Options{Nodes: share, Depth: depth})
		if err != nil {
			return err
		}
		score += float64(found.Score) / 2
	}
	p.estimate = maxEstimate * score / (math.Abs(score) + halfLeadScore)
	return nil
}

func (p *position) proved() bool {
	return p.Value != bots.Unknown
}

// settled reports whether there is no more to learn of the position.
func (p *position) settled() bool {
	return p.proved() || p.checked
}

func (p *position) lostBy(side rules.Mark) bool {
	return p.leadOf(side) == -1
}

func (p *position) leadOf(side rules.Mark) float64 {
	lead := map[bots.Value]float64{bots.Win: 1, bots.Loss: -1, bots.Unknown: p.estimate}[p.Value]
	if side != p.mover {
		return -lead
	}
	return lead
}

func (p *position) standing() Standing {
	hundredths := int(math.Round(100 * p.leadOf(rules.X))) // an integer has no negative zero
	return Standing{Lead: float64(hundredths) / 100, Proved: p.proved()}
}
