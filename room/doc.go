// Package room runs one game.
//
// Its core is the pure function step: a game, a command and the time go in, and
// the next game or a refusal comes out. A [Room] is the goroutine around it,
// which saves each change and only then tells its followers.
package room
