package cluster

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
)

const (
	challengeTopic = "challenge"
	seatTopic      = "seat"
	renameTopic    = "rename"
	presenceTopic  = "presence"
	claimTopic     = "claim"
	botsTopic      = "bots"
	attendedTopic  = "attended"
)

// Challenge implements [hub.Node].
func (n *Node) Challenge(challenge hub.Challenge) {
	n.tellAll(challengeTopic, challenge)
}

// Seat implements [hub.Node].
func (n *Node) Seat(seating hub.Seating) {
	n.tellAll(seatTopic, seating)
}

// Rename implements [hub.Node].
func (n *Node) Rename(ctx context.Context, player protocol.Player) {
	askAll[none](ctx, n, renameTopic, player)
}

func (n *Node) handleRename(ctx context.Context, _ string, player protocol.Player) (none, error) {
	return none{}, n.local.Hub.RenameLocally(ctx, player)
}

// Claim implements [hub.Node].
func (n *Node) Claim(ctx context.Context, claim hub.Claim) (later bool) {
	answers, _ := askAll[bool](ctx, n, claimTopic, claim)
	return slices.Contains(answers, true)
}

// RemoteBots implements [hub.Node].
func (n *Node) RemoteBots(ctx context.Context) (bots []protocol.Player, all bool) {
	answers, all := askAll[[]protocol.Player](ctx, n, botsTopic, none{})
	return slices.Concat(answers...), all
}

// RemoteAttended implements [hub.Node].
func (n *Node) RemoteAttended(ctx context.Context) []room.LiveGame {
	answers, _ := askAll[[]room.LiveGame](ctx, n, attendedTopic, none{})
	return slices.Concat(answers...)
}

// AnyPresentRemotely implements [hub.Node].
func (n *Node) AnyPresentRemotely(ctx context.Context, players []string) bool {
	answers, _ := askAll[bool](ctx, n, presenceTopic, players)
	return slices.Contains(answers, true)
}
