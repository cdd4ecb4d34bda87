package webclient

import (
	"cmp"
	"html/template"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Game is the page of one game, for its players, its spectators and whoever is
// invited to it. Opening it never takes a seat.
type Game struct {
	Site
	State      *protocol.State
	Invitation Invitation
}

// Invitation is how another device finds a game.
type Invitation struct {
	// URL is the game's absolute link.
	URL   string
	Reach Reach
}

// Reach says from where an invitation can be opened.
type Reach string

const (
	// Anywhere is the reach of a public address.
	Anywhere Reach = "anywhere"
	// SameNetwork is the reach of a private address.
	SameNetwork Reach = "same-network"
	// ThisDevice is the reach of a server that listens only on loopback, or has no network.
	ThisDevice Reach = "this-device"
)

func (g Game) view() (*template.Template, any) { return gameTemplate, gameView{g} }

// gameView is a game as one visitor sees it, in a list or at first paint.
// On the game's page, the modules in assets/js/game carry on from there.
type gameView struct{ Game }

// A seat is one side of a game.
type seat struct {
	Mark rules.Mark
	// Player holds the seat or has been invited to it, and is nil if it is open.
	Player *protocol.Player
	Mine   bool
}

// A headline says how a game stands. Subject, if there is one, comes before Text.
type headline struct {
	Subject *protocol.Player
	Text    string
}

// Seats returns X's seat and O's.
func (v gameView) Seats() []seat {
	return []seat{v.seat(rules.X), v.seat(rules.O)}
}

func (v gameView) seat(mark rules.Mark) seat {
	player := v.State.Players.Of(mark)
	mine := player != nil && v.Player != nil && player.ID == v.Player.ID
	if player == nil && v.State.Invited != nil {
		player = v.State.Invited.Of(mark)
	}
	return seat{Mark: mark, Player: player, Mine: mine}
}

// Leader returns the side that is to move or has won, if there is one.
func (v gameView) Leader() rules.Mark {
	return cmp.Or(v.State.Turn, v.State.Winner)
}

// Seated reports whether the visitor plays in the game.
func (v gameView) Seated() bool {
	return v.seat(rules.X).Mine || v.seat(rules.O).Mine
}

// HasOpenSeat reports whether anyone with the link could join.
func (v gameView) HasOpenSeat() bool {
	return v.State.Status == protocol.Waiting && (v.seat(rules.X).Player == nil || v.seat(rules.O).Player == nil)
}

// MyTurn reports whether the game waits for the visitor's move.
func (v gameView) MyTurn() bool {
	return v.State.Status == protocol.Play && v.seat(v.State.Turn).Mine
}

// Headline matches the headline function in assets/js/game/wording.js.
func (v gameView) Headline() headline {
	switch v.State.Status {
	case protocol.Waiting:
		return headline{Text: "Waiting for an opponent"}
	case protocol.Play:
		return v.address(v.State.Turn, "Your turn", " to move")
	case protocol.Win:
		return v.address(v.State.Winner, "You win!", " wins")
	case protocol.Tie:
		return headline{Text: "It’s a tie"}
	default:
		return headline{Text: "Game called off"}
	}
}

// address speaks to the visitor if mark is their only side, and else about its player.
func (v gameView) address(mark rules.Mark, toVisitor, aboutPlayer string) headline {
	if v.seat(mark).Mine && !v.seat(mark.Other()).Mine {
		return headline{Text: toVisitor}
	}
	return headline{Subject: v.seat(mark).Player, Text: aboutPlayer}
}

// Billing is the title of the link's preview.
func (v gameView) Billing() string {
	x, o := v.seat(rules.X).Player, v.seat(rules.O).Player
	switch host := cmp.Or(x, o); {
	case x != nil && o != nil:
		return x.Name + " vs " + o.Name
	case host != nil && v.HasOpenSeat():
		return host.Name + " invites you to a game"
	default:
		return "A game of tic-tac-toe"
	}
}
