package faulttest

import (
	"strings"
	"sync/atomic"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

type role string

const (
	host      role = "host"
	guest     role = "guest"
	spectator role = "spectator"
	entrant   role = "entrant"
)

// table is a few clients who play one game after another.
type table struct {
	create    protocol.Create
	takebacks bool         // at other tables, no move may ever leave the board
	game      atomic.Value // the id of the latest, or "" before the first

	paired map[string]bool // the games that an entrant, who has a table alone, has been given
}

func newTable(number int) *table {
	size := 3 + number%4
	at := &table{takebacks: number%3 == 0, create: protocol.Create{
		Variant: rules.Variant{Width: size, Height: size, LineLength: min(size, 4)}, O: protocol.Open, RandomSides: true,
	}}
	switch number % 7 {
	case 0:
		at.create.Variant, at.create.Swap = rules.Variant{Width: 15, Height: 15, LineLength: 5, Rule: rules.Freestyle}, true
	case 1:
		at.create.Variant = rules.Variant{Width: 15, Height: 15, LineLength: 5, Rule: rules.Exact}
	case 2:
		at.create.Variant, at.create.Swap = rules.Variant{Width: 7, Height: 7, LineLength: 5, Rule: rules.Exact}, true
	case 3:
		at.create.Swap = true
	}
	switch number % 10 {
	case 0:
		at.create.X, at.create.O, at.create.PaceMs = protocol.BotSeat("random"), protocol.BotSeat("easy"), new(50)
	case 1, 2:
		at.create.O = protocol.BotSeat("random")
	case 3, 4:
		at.create.Clock = &protocol.Clock{InitialMs: 60_000, IncrementMs: 1000}
	case 5:
		at.create.Clock = &protocol.Clock{InitialMs: 150}
	}
	at.game.Store("")
	return at
}

func newEntrantTable() *table {
	at := &table{paired: map[string]bool{}}
	at.game.Store("")
	return at
}

func (at *table) current() string {
	return at.game.Load().(string)
}

// next returns the command for the game after this one, which is safe to repeat.
func (at *table) next(game string) *protocol.Create {
	create := at.create
	create.Key, create.Ref = "after "+game, "after "+game
	return &create
}

// hear moves the table on to a game that has just been made.
func (at *table) hear(event protocol.Event) {
	switch e := event.(type) {
	case *protocol.OK:
		at.game.CompareAndSwap(strings.TrimPrefix(e.Ref, "after "), e.Game)
	case *protocol.Welcome:
		for _, game := range e.Games {
			at.pair(game)
		}
	case *protocol.State:
		at.pair(e.Game)
		if e.Rematch != "" {
			at.game.CompareAndSwap(e.Game, e.Rematch)
		}
	}
}

func (at *table) pair(game string) {
	if at.paired != nil && !at.paired[game] {
		at.paired[game] = true
		at.game.Store(game)
	}
}

// choose returns what the client does in a game as it knows it, or nil.
func (c *client) choose(game string, p picture) protocol.Command {
	side := p.sideOf(c.Player.ID)
	offer := func(what protocol.Proposal) protocol.Command {
		return &protocol.Offer{Game: game, Seq: p.Seq, What: what}
	}
	switch wantRematch := c.role != entrant && c.table.create.X == "" && len(p.Moves)%2 == 0; {
	case p.Status.Over() && wantRematch && side != rules.Empty:
		return offer(protocol.ProposeRematch)
	case p.Status.Over() && !wantRematch && c.role == host:
		return c.table.next(game)
	case p.Status != protocol.Play || side == rules.Empty:
		return nil
	case len(p.Offers) > 0 && p.Offers[0].By != side && c.oneIn(4):
		return &protocol.Decline{Game: game, What: p.Offers[0].What}
	case len(p.Offers) > 0 && p.Offers[0].By != side:
		return &protocol.Accept{Game: game, What: p.Offers[0].What}
	case c.table.takebacks && c.oneIn(8):
		return offer(protocol.ProposeTakeback)
	case c.oneIn(150):
		return offer(protocol.ProposeDraw)
	case c.oneIn(100):
		return &protocol.Resign{Game: game}
	case p.Turn != side:
		return nil
	case p.Swap && !p.Swapped && len(p.Moves) == 1 && c.oneIn(2):
		return &protocol.Swap{Game: game}
	}
	board, err := p.replay()
	if err != nil || board.Status() != rules.Play {
		return nil // the audit reports it
	}
	cell := pick(c.random, board.LegalMoves())
	c.lastMove = &protocol.Move{Game: game, Seq: p.Seq, X: cell.X, Y: cell.Y}
	c.ledger.chose(game, placed{cell, side})
	return c.lastMove
}
