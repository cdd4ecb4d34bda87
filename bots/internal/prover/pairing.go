package prover

import (
	"math/bits"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/internal/bitboard"
)

// The costs that decide which cells a track takes.
const (
	priceOfUse     = 4
	priceOfAvoided = 8
	priceOfSharing = 24 // for each other pair on the cell
	priceOfClash   = 6  // added permanently, for each round in which a cell is shared
	unaffordable   = 1 << 24
)

// The most rounds of negotiation without improvement. More are allowed when only
// one shared cell is left.
const (
	maxIdleRounds        = 60
	maxIdleRoundsNearEnd = 200
)

// pairer finds pairings by negotiated congestion. Each track takes the cheapest pairs
// that block its open lines. A cell that two tracks take rises in price, and those
// tracks choose again, until no cell is shared or the rounds run out.
type pairer struct {
	length int
	tracks []track
	on     [bitboard.MaxCells][]int // the tracks through each cell
	random *rand.Rand

	price [bitboard.MaxCells]int32
	users [bitboard.MaxCells]int32
}

// track is a whole row, column or diagonal that is long enough for a line.
type track struct {
	cells []bitboard.Cell
	lines []bitboard.Set // lines[i] begins at cells[i]

	open   uint // the lines that the defender has not blocked, as bits
	free   uint // the cells, as bits
	chosen choice
}

// choice is pairs of places on a track, four bits to each place, counted from 1.
type choice uint64

func newPairer(board *grid.Board) *pairer {
	p := &pairer{length: board.LineLength, random: rand.New(rand.NewPCG(1, 1))}
	for _, step := range bitboard.Steps {
		for start := range board.Cells.All() {
			if start >= step && board.Cells.Has(start-step) {
				continue
			}
			var t track
			var whole bitboard.Set
			for c := start; board.Cells.Has(c); c += step {
				t.cells, whole = append(t.cells, c), whole.With(c)
			}
			t.lines = whole.Lines(p.length)
			if t.lines != nil {
				for _, c := range t.cells {
					p.on[c] = append(p.on[c], len(p.tracks))
				}
				p.tracks = append(p.tracks, t)
			}
		}
	}
	return p
}

// slack prepares for a position, in which Mine is the defender's, and returns
// how many useful cells are left over if every track takes the fewest it can.
// Below zero, there is no pairing.
func (p *pairer) slack(position grid.Position) int {
	var useful bitboard.Set
	needed := 0
	for i := range p.tracks {
		t := &p.tracks[i]
		t.open, t.free, t.chosen = 0, 0, 0
		for j, line := range t.lines {
			if !line.Meets(position.Mine) {
				t.open, useful = t.open|1<<j, useful.Or(line)
			}
		}
		if t.open == 0 {
			continue
		}
		for j, c := range t.cells {
			if !position.Mine.Or(position.Theirs).Has(c) {
				t.free |= 1 << j
			}
		}
		for open := t.open; open != 0; needed += 2 {
			inLine := t.free & ((1<<p.length - 1) << bits.TrailingZeros(open))
			if bits.OnesCount(inLine) < 2 {
				return -bitboard.MaxCells
			}
			lastButOne := bits.Len(inLine&^(1<<(bits.Len(inLine)-1))) - 1
			open &^= 2<<lastButOne - 1
		}
	}
	return useful.Minus(position.Theirs).Count() - needed
}

// negotiate must be called after slack. It returns the fewest shared cells of any
// round, which is 0 if it has found a pairing. The cells of avoid cost more.
func (p *pairer) negotiate(avoid bitboard.Set) (clashes int) {
	for c := range p.price {
		p.price[c], p.users[c] = priceOfUse, 0
	}
	for c := range avoid.All() {
		p.price[c] = priceOfAvoided
	}
	var shared bitboard.Set
	for i := range p.tracks {
		if t := &p.tracks[i]; t.open != 0 {
			possible := p.choose(t, &shared)
			if !possible {
				return bitboard.MaxCells
			}
		}
	}
	clashes = shared.Count()
	for idle := 0; clashes > 0 && idle < maxIdleRounds || clashes == 1 && idle < maxIdleRoundsNearEnd; idle++ {
		for c := range shared.All() {
			p.price[c] += priceOfClash
			tracks := p.on[c]
			for i, first := 0, p.random.IntN(len(tracks)); i < len(tracks) && p.users[c] > 1; i++ {
				if t := &p.tracks[tracks[(first+i)%len(tracks)]]; t.uses(c) {
					p.choose(t, &shared)
				}
			}
		}
		if now := shared.Count(); now < clashes {
			clashes, idle = now, 0
		}
	}
	return clashes
}

// take gives a track other pairs, and keeps count of the cells that are shared.
func (p *pairer) take(t *track, chosen choice, shared *bitboard.Set) {
	for pairs := t.chosen; pairs != 0; pairs >>= 4 {
		c := t.cells[pairs&15-1]
		p.users[c]--
		if p.users[c] == 1 {
			*shared = shared.Without(c)
		}
	}
	t.chosen = chosen
	for pairs := chosen; pairs != 0; pairs >>= 4 {
		c := t.cells[pairs&15-1]
		p.users[c]++
		if p.users[c] == 2 {
			*shared = shared.With(c)
		}
	}
}

// choose gives a track its cheapest pairs at the current prices. If it finds none,
// the track keeps what it had.
func (p *pairer) choose(t *track, shared *bitboard.Set) (possible bool) {
	before := t.chosen
	p.take(t, 0, shared)
	var cost [16]int32
	for free := t.free; free != 0; free &= free - 1 {
		i := bits.TrailingZeros(free)
		cost[i] = p.price[t.cells[i]] + priceOfSharing*p.users[t.cells[i]]
	}
	total, chosen := p.cheapest(&cost, t.open, t.free)
	if total >= unaffordable {
		chosen = before
	}
	p.take(t, chosen, shared)
	return total < unaffordable
}

// cheapest blocks the first open line with a pair, which also blocks each later
// line that begins no later than the pair does, and then blocks the rest.
func (p *pairer) cheapest(cost *[16]int32, open, free uint) (best int32, chosen choice) {
	best = unaffordable
	inLine := free & ((1<<p.length - 1) << bits.TrailingZeros(open))
	for second := -1; inLine != 0; {
		first := bits.Len(inLine) - 1
		inLine &^= 1 << first
		if second >= 0 && cost[first]+cost[second] < best {
			total, rest := cost[first]+cost[second], choice(0)
			if left := open &^ (2<<first - 1); left != 0 {
				var more int32
				more, rest = p.cheapest(cost, left, free&^(1<<second))
				total += more
			}
			if total < best {
				best, chosen = total, rest<<8|choice(second+1)<<4|choice(first+1)
			}
		}
		if second < 0 || cost[first] <= cost[second] {
			second = first
		}
	}
	return best, chosen
}

func (t *track) uses(c bitboard.Cell) bool {
	for pairs := t.chosen; pairs != 0; pairs >>= 4 {
		if t.cells[pairs&15-1] == c {
			return true
		}
	}
	return false
}

// pairs returns the pairing that negotiate has found.
func (p *pairer) pairs() (all [][2]bitboard.Cell) {
	for i := range p.tracks {
		t := &p.tracks[i]
		for pairs := t.chosen; pairs != 0; pairs >>= 8 {
			all = append(all, [2]bitboard.Cell{t.cells[pairs&15-1], t.cells[pairs>>4&15-1]})
		}
	}
	slices.SortFunc(all, func(a, b [2]bitboard.Cell) int { return int(a[0]) - int(b[0]) })
	return slices.Clone(all) // millions are kept, so drop the spare capacity
}
