package room

import (
	"time"

	"github.com/tictactoe/tictactoe/internal/delivery"
	"github.com/tictactoe/tictactoe/protocol"
)

// Request is what a room is asked to do: a [Command], [Resume], [Disconnect], [Wake],
// [Reload] or [Cancel].
type Request interface {
	isRequest()
}

// Command is a client's command.
type Command struct {
	From        Follower
	Command     protocol.Command
	AtGameLimit bool // the player may sit down at no further game
}

// Resume is a watch by a follower whose last room was lost. If a rematch has begun
// since then, the follower is sent on to it, as the others were.
type Resume struct {
	From  Follower
	Since time.Time
}

// Disconnect is a leave by a follower that the server has lost through a fault of its
// own. If it is a player's, that counts as an outage.
type Disconnect struct {
	From Follower
}

// Wake has the room start its timers and house bots, and apply any deadline.
type Wake struct{}

// Reload has the room read its game again, since the store has changed it.
type Reload struct{}

// Cancel ends the game without a result, unless it is over.
type Cancel struct{}

func (Command) isRequest()    {}
func (Resume) isRequest()     {}
func (Disconnect) isRequest() {}
func (Wake) isRequest()       {}
func (Reload) isRequest()     {}
func (Cancel) isRequest()     {}

// Message is a request, and where its verdict goes.
type Message struct {
	Request Request

	// Reply is called exactly once, after any event that the request caused has been
	// delivered. refusal is nil for success. It must not wait.
	Reply func(refusal *protocol.Error)

	arrived time.Time     // zero only for an interrupt
	held    time.Duration // since then, for the game's pace
}

// Ignore is the Reply of a sender that needs no verdict.
func Ignore(*protocol.Error) {}

// Follower is a connection, as a room sees it. A room calls these methods one at a time,
// from its own goroutine or the store's, so none may wait.
type Follower interface {
	// Player returns who is connected. The ID is "" if they are anonymous.
	Player() protocol.Player

	// Lag returns the measured round trip to the client.
	Lag() time.Duration

	// Deliver queues an event of a game that is followed.
	Deliver(delivery.Update)

	// Enter notes that the game is followed, or reports false if the connection
	// has closed. After true, it must send a leave when it closes.
	Enter(*Inbox) bool

	// Exit notes that the game is no longer followed.
	Exit(*Inbox)

	// Redirect is like Exit, and has the connection follow the game's rematch.
	Redirect(from *Inbox, rematch string)

	// Lost is like Exit, for a room that has ended early. The connection should send
	// a [Resume] to the game's next room.
	Lost(*Inbox)
}
