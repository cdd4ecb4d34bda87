// Package room is the goroutine that owns one game while anyone needs it.
//
// [Run] takes each [Request] from the game's [Inbox], applies it with the pure rules
// of package game, saves the change, and only then tells the game's followers. For most
// moves the store's writer does that telling, in the room's place: see loan.go.
package room
