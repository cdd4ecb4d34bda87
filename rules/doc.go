// Package rules is tic-tac-toe on any board from 3×3 to 10×10, with any line
// length.
//
// X moves first, and a line of [Variant.LineLength] or more marks wins, across,
// down or diagonally. Every type is an immutable, comparable value, so a [Game]
// can be shared between goroutines or used as a map key.
package rules
