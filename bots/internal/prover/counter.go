// Package prover searches for the proofs that package proof holds. It is not in
// the binary, and nothing trusts it: the checker has the last word.
package prover

import "context"

// effort counts the positions of a search, and ends it with its context.
type effort struct {
	ctx       context.Context
	positions int
	stopped   bool
}

// visit counts a position, and reports whether the search must stop.
func (e *effort) visit() bool {
	if e.positions++; e.positions%1024 == 0 {
		e.spent()
	}
	return e.stopped
}

func (e *effort) spent() bool {
	e.stopped = e.ctx.Err() != nil
	return e.stopped
}
