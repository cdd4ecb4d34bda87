package prover

import (
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	attacksTried = 16
	attackGrowth = 4
	impossible   = 1 << 40
)

// attacker searches for X's win by depth-first proof-number search: it always
// works on the line that looks cheapest to settle. Mine is always X's, and the
// positions that it keeps are canonical.
type attacker struct {
	counter
	board  *grid.Board
	pairer *pairer
	nodes  map[grid.Position]node
}

// proofNumbers estimates how many positions must be settled to show that the side to
// move succeeds, and that it fails. X succeeds by winning, and O otherwise.
type proofNumbers struct {
	succeed, fail int64
}

var (
	succeeded = proofNumbers{0, impossible}
	failed    = proofNumbers{impossible, 0}
)

type node struct {
	proofNumbers
	moves bitboard.Set // those worth searching
	best  bitboard.Cell
}

// Win returns a book for X, or nil if it finds none before ctx ends, and how
// many positions it searched.
func Win(ctx context.Context, v rules.Variant) (*proof.Book, int) {
	board := grid.Of(v)
	a := &attacker{counter: counter{ctx: ctx}, board: board, pairer: newPairer(board), nodes: map[grid.Position]node{}}
	result := a.search(grid.Position{}, proofNumbers{impossible, impossible})
	if result != succeeded {
		return nil, a.positions
	}
	book := &proof.Book{Variant: v}
	a.collect(grid.Position{}, book, map[grid.Position]bool{})
	slices.SortFunc(book.Entries, func(a, b proof.Entry) int { return a.Compare(b.Position) })
	return book, a.positions
}

type child struct {
	proofNumbers
	move     bitboard.Cell
	position grid.Position
}

// search works on a position until either of its estimates reaches its limit.
func (a *attacker) search(p grid.Position, limit proofNumbers) proofNumbers {
	n, seen := a.nodes[p]
	if !seen {
		a.visit()
		n = a.expand(p)
	}
	if n.proofNumbers == succeeded || n.proofNumbers == failed {
		a.nodes[p] = n
		return n.proofNumbers
	}
	children := a.children(p, n.moves)
	for {
		best, runnerUp := &children[0], int64(impossible)
		n.fail = children[0].succeed
		for i := 1; i < len(children); i++ {
			if c := &children[i]; c.fail < best.fail {
				best, runnerUp = c, best.fail
			} else {
				runnerUp = min(runnerUp, c.fail)
			}
			n.fail = min(n.fail+children[i].succeed, impossible)
		}
		n.succeed, n.best = best.fail, best.move
		if n.succeed >= limit.succeed || n.fail >= limit.fail || a.stopped {
			a.nodes[p] = n
			return n.proofNumbers
		}
		// A limit of twice the runner-up's number avoids switching back and forth.
		best.proofNumbers = a.search(best.position, proofNumbers{limit.fail - n.fail + best.succeed, min(limit.succeed, 2*runnerUp+1)})
	}
}

// expand settles a position at once if it can, and otherwise chooses its moves.
func (a *attacker) expand(p grid.Position) (n node) {
	mover, choose := p, a.attacks
	if !xToMove(p) {
		mover, choose = p.Swapped(), a.defences
	}
	if _, wins := a.board.ForcedWin(mover); wins || !xToMove(p) && a.board.Free(p).Empty() {
		return node{proofNumbers: succeeded}
	}
	n.moves = choose(p)
	if n.moves.Empty() {
		n.proofNumbers = failed
	}
	return n
}

// attacks returns X's likeliest moves, or none if O has a pairing.
func (a *attacker) attacks(p grid.Position) (moves bitboard.Set) {
	if !a.board.Wins(p.Swapped()).Empty() {
		return a.board.Replies(p)
	}
	paired := a.pairer.slack(p.Swapped()) >= 0 && a.pairer.negotiate(bitboard.Set{}) == 0
	if !paired {
		for _, move := range a.weigh(p).best(a.board.Free(p), attacksTried) {
			moves = moves.With(move)
		}
	}
	return moves
}

// defences returns O's moves, less those that ignore a forced win of X's.
func (a *attacker) defences(p grid.Position) bitboard.Set {
	moves := a.replies(p)
	if _, threatens := a.board.ForcedWin(p); threatens {
		for reply := range moves.All() {
			if _, loses := a.board.ForcedWin(p.Against(reply)); loses {
				moves = moves.Without(reply)
			}
		}
	}
	return moves
}

// children returns the distinct positions after the moves. One not yet searched
// gets its first estimate from the rank of its move by weight.
func (a *attacker) children(p grid.Position, moves bitboard.Set) []child {
	children := make([]child, 0, moves.Count())
	for rank, move := range a.weigh(p).best(moves, bitboard.MaxCells) {
		c := child{proofNumbers{1, 1 + int64(rank*rank)}, move, p.Against(move)}
		if xToMove(p) {
			c.position = p.After(move)
		}
		c.position, _ = grid.Canonical(c.position, a.board.Symmetries)
		if known, ok := a.nodes[c.position]; ok {
			c.proofNumbers = known.proofNumbers
		}
		if !slices.ContainsFunc(children, func(other child) bool { return other.position == c.position }) {
			children = append(children, c)
		}
	}
	return children
}

func xToMove(p grid.Position) bool {
	return p.Mine.Count() == p.Theirs.Count()
}

// replies returns O's moves, less those that let X win at once.
func (a *attacker) replies(p grid.Position) bitboard.Set {
	if wins := a.board.Wins(p); !wins.Empty() {
		return wins
	}
	return a.board.Free(p)
}

func (a *attacker) weigh(p grid.Position) *weights {
	w := new(weights)
	w.add(a.board, p, 16, attackGrowth)
	w.add(a.board, p.Swapped(), 12, attackGrowth)
	return w
}

// collect lists the entries that play can reach from a position that X wins.
func (a *attacker) collect(p grid.Position, book *proof.Book, seen map[grid.Position]bool) {
	p, _ = grid.Canonical(p, a.board.Symmetries)
	n := a.nodes[p]
	if n.moves.Empty() || seen[p] { // a forced win needs no entry
		return
	}
	seen[p] = true
	if a.board.Wins(p.Swapped()).Empty() {
		book.Entries = append(book.Entries, proof.Entry{Position: p, Move: n.best})
	}
	for reply := range a.replies(p.After(n.best)).All() {
		a.collect(p.After(n.best).Against(reply), book, seen)
	}
}
