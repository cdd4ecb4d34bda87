package gomoku

import "sync"

// shape is what a mark on a free cell would make along one direction. It counts only the
// lines of five through that cell.
type shape uint8

// Each kind is defined by what one more mark can make of it. A wider one has more ways to grow.
const (
	dead shape = iota // there is no room for five
	one
	openOne
	wideOne
	two
	openTwo
	wideTwo
	widestTwo
	three     // can become a four
	openThree // can become an open four
	wideThree
	four     // one cell completes it
	openFour // either of two cells does
	five

	shapeCount = int(five) + 1
)

// classify returns the shape from which so many cells lead to each other shape.
func classify(next *[shapeCount]int) shape {
	openThrees, openTwos := next[openThree]+next[wideThree], next[openTwo]+next[wideTwo]+next[widestTwo]
	switch {
	case next[five] > 1:
		return openFour
	case next[five] > 0:
		return four
	case next[openFour] > 1:
		return wideThree
	case next[openFour] > 0:
		return openThree
	case next[four] > 0:
		return three
	case openThrees > 3:
		return widestTwo
	case openThrees > 2:
		return wideTwo
	case openThrees > 0:
		return openTwo
	case next[three] > 0:
		return two
	case openTwos > 4:
		return wideOne
	case openTwos > 0:
		return openOne
	case next[two] > 0:
		return one
	}
	return dead
}

// A line of the board is two bits for each cell: 1 for X, 2 for O, and 3 beyond the edge. It
// has margin such cells before its first.
const (
	margin  = 5
	lowBits = 0x5555_5555_5555_5555
)

// shapeTable gives both sides' shapes for a window: the cells within reach on either
// side of a free one.
type shapeTable struct {
	reach  int     // 4, or 5 where a sixth mark spoils a line
	shapes []uint8 // X's in the low four bits, and O's in the high
}

var (
	freestyleShapes = sync.OnceValue(func() shapeTable { return newShapeTable(false) })
	exactShapes     = sync.OnceValue(func() shapeTable { return newShapeTable(true) })
)

func newShapeTable(exact bool) shapeTable {
	f := shapeFinder{reach: 4, exact: exact}
	if exact {
		f.reach++
	}
	f.known = make([]shape, 1<<(4*f.reach))
	t := shapeTable{f.reach, make([]uint8, len(f.known))}
	for window := range uint64(len(t.shapes)) {
		x, o := window&lowBits, window>>1&lowBits
		t.shapes[window] = uint8(f.find(x&^o|o<<1) | f.find(o&^x|x<<1)<<4)
	}
	return t
}

// at returns a side's shape at a place on a line, whatever that place holds.
func (t *shapeTable) at(line uint64, place int, s side) shape {
	half := uint64(1)<<(2*t.reach) - 1
	line >>= 2 * (place + margin - t.reach)
	return shape(t.shapes[line&half|line>>2&(half<<(2*t.reach))] >> (4 * s) & 15)
}

// shapeFinder works out one side's shapes, in windows where 1 is its mark and 2 is blocked.
type shapeFinder struct {
	reach int
	exact bool
	known []shape // one more than the shape, or 0
}

func (f *shapeFinder) find(window uint64) shape {
	if f.known[window] == 0 {
		f.known[window] = 1 + f.workOut(window)
	}
	return f.known[window] - 1
}

func (f *shapeFinder) workOut(window uint64) shape {
	at := func(i int) uint64 { return window >> (2 * i) & 3 }
	run := 1
	for i := f.reach - 1; i >= 0 && at(i) == 1; i-- {
		run++
	}
	for i := f.reach; i < 2*f.reach && at(i) == 1; i++ {
		run++
	}
	switch {
	case run > 5 && f.exact:
		return dead
	case run >= 5:
		return five
	}
	var next [shapeCount]int
	for i := range 2 * f.reach {
		if at(i) == 0 {
			next[f.find(window|1<<(2*i))]++
		}
	}
	return classify(&next)
}
