// Package tournament has bots play each other in real rooms, and sums up how
// they did.
//
// The stored games are the truth. A schedule follows from the settings and the
// results so far, so a tournament is resumed by walking it again from the start
// and playing only the slots that have no game.
package tournament
