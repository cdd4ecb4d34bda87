package hub

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

// Node is a hub's place among the servers that share its database. Its methods may be
// called concurrently, and what it tells other servers may be lost.
type Node interface {
	// Host serves a game's inbox until it is closed. If this server owns the game, it
	// does so by calling runRoom.
	Host(ctx context.Context, inbox *room.Inbox, runRoom func(context.Context, room.Ownership))

	// Advertise tells the other servers of seeks that wait here. It must not wait.
	Advertise(seeks []Seek)

	// Challenge calls [Hub.ChallengeLocally] on the other servers.
	Challenge(Challenge)

	// Seat calls [Hub.SeatLocally] on the other servers.
	Seat(Seating)

	// Rename calls [Hub.RenameLocally] on the other servers, and waits a moment for them.
	Rename(ctx context.Context, player protocol.Player)

	// Claim calls [Hub.ClaimLocally] on the other servers, and reports whether any has a later claim.
	Claim(ctx context.Context, claim Claim) (later bool)

	// AnyPresentRemotely asks the other servers [Hub.AnyPresentLocally].
	AnyPresentRemotely(ctx context.Context, players []string) bool

	// RemoteBots gathers [Hub.LocalBots] from the other servers, and reports whether
	// all of them answered.
	RemoteBots(ctx context.Context) (bots []protocol.Player, all bool)

	// RemoteSeeks gathers [Hub.LocalSeeks] from the other servers.
	RemoteSeeks(ctx context.Context) []Seek

	// RemoteAttended gathers [Hub.LocalAttended] from the other servers.
	RemoteAttended(ctx context.Context) []room.LiveGame
}

// SingleNode is the [Node] of a server that is alone, and so owns every game.
type SingleNode struct {
	Started time.Time
}

// Host runs the game's room.
func (n SingleNode) Host(ctx context.Context, _ *room.Inbox, runRoom func(context.Context, room.Ownership)) {
	runRoom(ctx, room.Ownership{Since: n.Started, Held: func() bool { return true }})
}

// Advertise has nobody to tell.
func (SingleNode) Advertise([]Seek) {}

// Challenge has nobody to tell.
func (SingleNode) Challenge(Challenge) {}

// Seat has nobody to tell.
func (SingleNode) Seat(Seating) {}

// Rename has nobody to tell.
func (SingleNode) Rename(context.Context, protocol.Player) {}

// Claim has nobody to ask.
func (SingleNode) Claim(context.Context, Claim) bool { return false }

// RemoteBots has nobody to ask.
func (SingleNode) RemoteBots(context.Context) ([]protocol.Player, bool) { return nil, true }

// RemoteSeeks has nobody to ask.
func (SingleNode) RemoteSeeks(context.Context) []Seek { return nil }

// RemoteAttended has nobody to ask.
func (SingleNode) RemoteAttended(context.Context) []room.LiveGame { return nil }

// AnyPresentRemotely has nobody to ask.
func (SingleNode) AnyPresentRemotely(context.Context, []string) bool { return false }
