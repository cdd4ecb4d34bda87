// Package rules is tic-tac-toe on any board from 3×3 to 10×10, with any line
// length, and Gomoku on boards of up to 20×20.
//
// X moves first, and a line of [Variant.LineLength] or more marks wins, across,
// down or diagonally, unless the [Rule] is Exact. Every type is an immutable,
// comparable value, so a [Game] can be shared between goroutines or used as a map key.
package rules
