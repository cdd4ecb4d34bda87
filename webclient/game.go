package webclient

import (
	"cmp"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Game is the page of one game, for its players, its spectators and whoever is
// invited to it. Opening it never takes a seat. The modules in assets/js/game keep it live.
type Game struct {
	Site
	State      *protocol.State
	Invitation Invitation
	Pairing    *Pairing // nil unless an open tournament seated the visitor
}

// Pairing is what the page of a game needs of its visitor's entry in an open tournament.
type Pairing struct {
	MayPause, Paused bool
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

// Template implements [Page].
func (Game) Template() string { return "game.html" }

// ViewGames returns games as the visitor sees them, for a list or a wall.
func (s Site) ViewGames(states []*protocol.State) []Game {
	games := make([]Game, len(states))
	for i, state := range states {
		games[i] = Game{Site: s, State: state}
	}
	return games
}

// BlankGame returns the pattern for the tiles that scripts add to a wall.
func (s Site) BlankGame() Game {
	return Game{Site: s, State: &protocol.State{Variant: presets[0].Variant}}
}

// Seat is one side of a game.
type Seat struct {
	Mark rules.Mark
	// Player holds the seat or has been invited to it, and is nil if it is open.
	Player *protocol.Player
	Mine   bool
}

// Headline says how a game stands. Subject, if there is one, comes before Text.
type Headline struct {
	Subject *protocol.Player
	Text    string
}

// Seats returns X's seat and O's.
func (g Game) Seats() []Seat {
	return []Seat{g.seat(rules.X), g.seat(rules.O)}
}

func (g Game) seat(mark rules.Mark) Seat {
	player := g.State.Players.Of(mark)
	mine := player != nil && g.Player != nil && player.ID == g.Player.ID
	if player == nil && g.State.Invited != nil {
		player = g.State.Invited.Of(mark)
	}
	return Seat{Mark: mark, Player: player, Mine: mine}
}

// Leader returns the side that is to move or has won, if there is one.
func (g Game) Leader() rules.Mark {
	return cmp.Or(g.State.Turn, g.State.Winner)
}

// Seated reports whether the visitor plays in the game.
func (g Game) Seated() bool {
	return g.seat(rules.X).Mine || g.seat(rules.O).Mine
}

// OnLadder reports whether the game is one of the ladder's.
func (g Game) OnLadder() bool {
	return g.State.Tournament == protocol.LadderTournament
}

// InTournament reports whether the game is one of a tournament's. The ladder is not one.
func (g Game) InTournament() bool {
	return g.State.Tournament != "" && !g.OnLadder()
}

// Exact reports whether only exactly five in a row win.
func (g Game) Exact() bool {
	return g.State.Rule == rules.Exact
}

// IsPairing reports whether a tournament has seated the visitor in the game, and it is not over.
func (g Game) IsPairing() bool {
	return g.InTournament() && !g.State.Status.Over() && g.Seated()
}

// HasOpenSeat reports whether anyone with the link could join.
func (g Game) HasOpenSeat() bool {
	return g.State.Status == protocol.Waiting && (g.seat(rules.X).Player == nil || g.seat(rules.O).Player == nil)
}

// MyTurn reports whether the game waits for the visitor's move.
func (g Game) MyTurn() bool {
	return g.State.Status == protocol.Play && g.seat(g.State.Turn).Mine
}

// Headline matches the headline function in assets/js/game/wording.js.
func (g Game) Headline() Headline {
	switch g.State.Status {
	case protocol.Waiting:
		return Headline{Text: "Waiting for an opponent"}
	case protocol.Play:
		return g.youOrName(g.State.Turn, "Your turn", " to move")
	case protocol.Win:
		return g.youOrName(g.State.Winner, "You win!", " wins")
	case protocol.Tie:
		return Headline{Text: "It’s a tie"}
	default:
		return Headline{Text: "Game called off"}
	}
}

// youOrName is in the second person if mark is the visitor's only side, and else names its player.
func (g Game) youOrName(mark rules.Mark, toVisitor, aboutPlayer string) Headline {
	if g.seat(mark).Mine && !g.seat(mark.Other()).Mine {
		return Headline{Text: toVisitor}
	}
	return Headline{Subject: g.seat(mark).Player, Text: aboutPlayer}
}

// PreviewTitle is the title of the link's preview.
func (g Game) PreviewTitle() string {
	x, o := g.seat(rules.X).Player, g.seat(rules.O).Player
	switch host := cmp.Or(x, o); {
	case x != nil && o != nil:
		return x.Name + " vs " + o.Name
	case host != nil && g.HasOpenSeat():
		return host.Name + " invites you to a game"
	default:
		return "A game of tic-tac-toe"
	}
}
