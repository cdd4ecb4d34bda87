package gomoku

import "math/bits"

// Pattern is a side's shapes at a free cell in the four directions, four bits each.
type Pattern uint16

func (p Pattern) along(direction int) shape { return shape(p >> (4 * direction) & 15) }

// atLeast counts the directions with that shape or a better one.
func (p Pattern) atLeast(least shape) int {
	const each = 0x0101_0101
	spread := uint32(p&0x0F0F) | uint32(p&0xF0F0)<<12 // a byte for each shape
	return bits.OnesCount32((spread + uint32(16-least)*each) & (16 * each))
}

// Sorted returns the same shapes with the best in the highest bits. The order does not
// matter to the game.
func (p Pattern) Sorted() Pattern {
	a, b, c, d := p&15, p>>4&15, p>>8&15, p>>12
	a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
	a, b, c, d = min(a, c), min(b, d), max(a, c), max(b, d)
	return a | min(b, c)<<4 | max(b, c)<<8 | d<<12
}

// Patterns returns every sorted pattern, in increasing order.
func Patterns() (all []Pattern) {
	for p := range 1 << 16 {
		if p := Pattern(p); p == p.Sorted() && p.along(3) <= five {
			all = append(all, p)
		}
	}
	return all
}

// Threat is the most that a mark on a cell would make.
type Threat uint8

// The threats, from the least.
const (
	Useless  Threat = iota // no line of five can pass through the cell
	Alone                  // it would be the first mark on each of its lines
	Quiet                  // it adds to a line
	Three                  // an open three
	Four                   // a four, and no open three
	Fork                   // two open threes, or one and a four
	OpenFour               // two ways to make five
	Five
)

// Threat returns what a mark with this pattern makes.
func (p Pattern) Threat() Threat {
	switch {
	case p.atLeast(five) > 0:
		return Five
	case p.atLeast(openFour) > 0, p.atLeast(four) > 1:
		return OpenFour
	case p.atLeast(openThree) > 1:
		return Fork
	case p.atLeast(four) > 0:
		return Four
	case p.atLeast(openThree) > 0:
		return Three
	case p.atLeast(two) > 0:
		return Quiet
	case p != 0:
		return Alone
	}
	return Useless
}

// flag is a kind of cell that the board can list. A cell has X's in its low four bits,
// and O's in the high.
type flag = uint8

const (
	makesOpenFour flag = 1 << iota
	makesFour          // open or not, or five
	makesLeadingThreat
	addsToLine
)

// counter is a kind of cell that the board counts, as the place of its count in a word.
type counter uint8

const (
	fives counter = counterBits * iota
	openFours
	fours // open or not, or five
	forks
	leadingFours
	leadingThreats
	useful

	counterBits = 9
)

// isLeadingFour reports whether a mark makes a four and a three, so that another four can follow.
func (p Pattern) isLeadingFour() bool {
	return p.atLeast(four) > 0 && p.atLeast(three) > 1
}

// isLeadingThreat reports whether a mark makes an open three or a four, and adds to another line as well.
func (p Pattern) isLeadingThreat() bool {
	return p.atLeast(openThree) > 0 && p.atLeast(openTwo) > 1
}

// traits returns a word with 1 in each counter that the pattern belongs to, and its flags.
func (p Pattern) traits() (counts uint64, flags flag) {
	threat := p.Threat()
	for _, trait := range [...]struct {
		holds  bool
		counts uint64
		flag   flag
	}{
		{threat == Five, 1 << fives, 0},
		{threat == OpenFour, 1 << openFours, makesOpenFour},
		{p.atLeast(four) > 0, 1 << fours, makesFour},
		{threat == Fork, 1 << forks, 0},
		{p.isLeadingFour(), 1 << leadingFours, 0},
		{p.isLeadingThreat(), 1 << leadingThreats, makesLeadingThreat},
		{threat >= Quiet, 0, addsToLine},
		{threat > Useless, 1 << useful, 0},
	} {
		if trait.holds {
			counts, flags = counts|trait.counts, flags|trait.flag
		}
	}
	return counts, flags
}
