package boardfile

import (
	"context"
	"encoding/json"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/rules"
)

// Solution is the answer of POST /v1/solve, and a line of the command solve. A
// finished or impossible board has only its id and verdict.
type Solution struct {
	ID json.RawMessage `json:"id,omitempty"`
	rules.Verdict
	Turn  rules.Mark `json:"turn,omitempty"`
	Value bots.Value `json:"value,omitempty"`
	Move  *point     `json:"move,omitempty"`

	// Only from SolveAll.
	Distance int         `json:"distance,omitempty"`
	Moves    []moveValue `json:"moves,omitempty"`
}

type point struct {
	X int `json:"x"`
	Y int `json:"y"`
}

type moveValue struct {
	point
	Value    bots.Value `json:"value"`
	Distance int        `json:"distance,omitempty"`
}

// Unsolved returns a document's id and verdict.
func (d Document) Unsolved() Solution {
	return Solution{ID: d.ID, Verdict: d.Check()}
}

// Solve answers one document within a budget.
func Solve(ctx context.Context, document Document, options bots.Options) Solution {
	s := document.Unsolved()
	if s.Status != rules.Play {
		return s
	}
	// Neither can fail for a board that is in play.
	game, _ := document.Rule.FromRows(document.Board, document.LineLength)
	found, _ := bots.Solve(ctx, game, options)
	s.Turn, s.Value, s.Move = game.Turn(), found.Value, new(point(found.Move))
	return s
}

// SolveAll is like Solve, and spends the budget again on the value of every move.
func SolveAll(ctx context.Context, document Document, options bots.Options) Solution {
	s := Solve(ctx, document, options)
	if s.Status != rules.Play {
		return s
	}
	game, _ := document.Rule.FromRows(document.Board, document.LineLength)
	all, _ := bots.SolveAll(ctx, game, options)
	for _, m := range all {
		s.Moves = append(s.Moves, moveValue{point(m.Move), m.Value, m.Distance})
	}
	s.reconcile()
	return s
}

// reconcile makes the board's value and its moves' agree, since either search may have
// proved what the other did not.
func (s *Solution) reconcile() {
	best := &s.Moves[slices.IndexFunc(s.Moves, func(m moveValue) bool { return m.point == *s.Move })]
	for i := range s.Moves {
		if m := &s.Moves[i]; m.Value == bots.Unknown && (m == best || s.Value == bots.Loss) {
			m.Value = s.Value
		}
	}
	for i := range s.Moves {
		if m := &s.Moves[i]; m.betterThan(*best) {
			best = m
		}
	}
	s.Move, s.Distance = &best.point, best.Distance
	if s.Value == bots.Unknown && (best.Value == bots.Win || !slices.ContainsFunc(s.Moves, func(m moveValue) bool { return m.Value == bots.Unknown })) {
		s.Value = best.Value
	}
}

// betterThan prefers a quicker win and a slower loss. Of a tie and an unknown, it prefers neither.
func (m moveValue) betterThan(other moveValue) bool {
	switch {
	case m.Value != other.Value:
		return m.Value == bots.Win || other.Value == bots.Loss
	case m.Distance == 0 || other.Distance == 0:
		return m.Value == bots.Win && m.Distance > 0
	case m.Value == bots.Win:
		return m.Distance < other.Distance
	default:
		return m.Distance > other.Distance
	}
}
