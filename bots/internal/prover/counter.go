// Package prover searches for the proofs that package proof holds. It is not in
// the binary. Its output is used only after the checker has verified it.
package prover

import "context"

// counter counts the positions of a search, and stops it when its context ends.
type counter struct {
	ctx       context.Context
	positions int
	stopped   bool
}

func (c *counter) visit() {
	c.positions++
	if c.positions%1024 == 0 {
		c.stopped = c.ctx.Err() != nil
	}
}
