// Package hub connects clients to rooms.
//
// The [Hub] goroutine keeps the directory of rooms that are awake, and pairs the
// players who seek a game. It never waits for a room, a client or the store. A
// [Session] is one client's connection, with encoded messages going in and out; its
// moves go straight to their rooms.
package hub
