package proof

import (
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// Defence is a strategy with which the side that moves second never loses. It
// serves the first too, since an extra mark of one's own never hurts.
//
// It is made of plans. A plan holds, with the attacker to move, while the
// defender has made the replies that lead to it and the attacker has no mark in
// its zone. It never says where the attacker's marks are, which is what keeps it
// small. The last plan is the first to be used, turned and flipped as needed.
type Defence struct {
	rules.Variant
	Plans []Plan // each refers only to those before it
}

// Plan is a choice of options or, if it has none, a pairing.
type Plan struct {
	// Options answer the next attack: any whose reply and zone it missed.
	Options []Option

	// Guards are free cells that keep the attacker from winning at once, while
	// the defender has a threat and means to carry it out.
	Guards bitboard.Set

	// Pairs have no cell in common, and each line that is open to the attacker
	// holds one whole. The defender answers a mark on one cell with the other.
	Pairs [][2]bitboard.Cell

	// Zone is every cell that this plan and those after it use. It is not stored.
	Zone bitboard.Set
}

// Option is a reply, and what follows it.
type Option struct {
	Reply bitboard.Cell
	Next  int32 // the index of a plan, or Won

	// Line, if Next is Won, is the index of the board's line that Reply completes.
	Line uint8
}

// Won is the Next of a reply that ends the game.
const Won = -1

// ZoneOf returns the cells that an option needs to be free.
func (d *Defence) ZoneOf(o Option) bitboard.Set {
	if o.Next == Won {
		return bitboard.Only(o.Reply)
	}
	return d.Plans[o.Next].Zone.With(o.Reply)
}

// Add works out a plan's zone, appends it and returns its index.
func (d *Defence) Add(p Plan) int32 {
	p.Zone = p.Guards
	for _, o := range p.Options {
		p.Zone = p.Zone.Or(d.ZoneOf(o))
	}
	for _, pair := range p.Pairs {
		p.Zone = p.Zone.With(pair[0]).With(pair[1])
	}
	d.Plans = append(d.Plans, p)
	return int32(len(d.Plans) - 1)
}
