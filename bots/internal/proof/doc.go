// Package proof holds the proofs of what boards are worth, and plays from them.
//
// A [Book] shows that X wins, and a [Defence] that neither side need lose. The
// prover writes them and the checker verifies them; docs/bots.md explains both.
package proof
