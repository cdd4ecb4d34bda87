// Package delivery gets messages to clients without ever making the sender wait. Each
// client has an [Outbox], and one [WriterPool] moves all their messages to the sockets.
package delivery

// Update is an event of one game, encoded once for all its followers.
type Update struct {
	Game string
	Data []byte // shared: never written to
	Kind Kind

	// Delayed is for a spectator, and may wait a moment for the updates after it.
	Delayed bool

	// Broadcast is set if every follower gets the update.
	Broadcast bool

	// State encodes the whole game, for a follower that has fallen behind. It
	// may be called only while the update is being added.
	State func() []byte
}

// Kind says what may become of an update that a client is slow to take.
type Kind uint8

// The kinds of update. Their numbers are sent between nodes.
const (
	Change   Kind = iota // one State can replace any number of them
	Presence             // the latest can replace the earlier ones
	Chat                 // it can be dropped
)
