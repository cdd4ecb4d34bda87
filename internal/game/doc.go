// Package game is the rules of a match around the board: seats, clocks, offers and
// deadlines. It is pure, with no goroutine, clock or I/O.
//
// [Step] applies a command to a [Game], and [ApplyDeadline] applies the passing of
// time. Each returns the [Change] values to save, and leaves its argument as it was.
// What a game allows is its [Policy], which its creator sets.
package game
