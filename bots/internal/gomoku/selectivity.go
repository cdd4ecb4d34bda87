package gomoku

import "math/bits"

// These numbers decide what the search passes over. They were chosen by matches at equal
// nodes. The weights are fitted to games that depend on them.
const (
	// ply is the depth that an ordinary move costs.
	ply = 8

	// A side that faces an open three at the end of the depth may put its answer off by fours down to this depth.
	leastDepthForFours = -2 * ply

	// The search by threats makes at most so many open threes, and tries so many moves for each.
	maxThrees, threesTried = 2, 2

	// It gives up once the defender has put it off by so many fours more than it has threes left.
	maxCounterFours = 2

	// It makes threes only at a leaf whose estimate is above this.
	leastForThrees score = -800

	// killerBonus is added to the priority of the move that caused the last cutoff as far into the game.
	killerBonus = 150
)

// cost is the depth that a move uses up. A threat costs more, and its answer less.
func cost(p Pattern, defends bool) int {
	switch {
	case defends:
		return 5
	case p.atLeast(openThree) > 0:
		return 12
	}
	return ply
}

// safeLead is the lead over beta that the mover is taken to keep through a search of that depth.
func safeLead(depth int) score {
	return score(250 + 160*depth/ply)
}

// hopelessLag is the lag behind alpha that it is taken not to make up.
func hopelessLag(depth int) score {
	return score(625 + 625*depth/ply)
}

// unlikely reports whether a move is not worth a try. Its gap is how far its priority is
// below the highest. More are tried while all that came before have lost.
func unlikely(rank, gap, depth int, lost bool) bool {
	depth = max(depth, 0)
	most, widest := 4+7*depth/ply, 800+180*depth/ply
	if lost {
		most, widest = 2*most+4, 2*widest
	}
	return rank >= most || gap > widest
}

// reduction is how much less deep a first look at a later move goes.
func reduction(rank, gap int) int {
	return 6*gap/PriorityUnit + 2*bits.Len(uint(rank))
}
