package gomoku

import "math/bits"

// These numbers decide what the search passes over. They were chosen by matches at equal
// nodes. The weights are fitted to games that depend on them.
const (
	// ply is the depth that an ordinary move costs.
	ply = 8

	// A side that faces an open three at the end of the depth may put its answer off by fours down to this depth.
	leastDepthForFours = -3 * ply

	// The most that a move's priority gains by causing the last cutoff as far into the game, and by its history score.
	killerBonus, maxHistory = 150, 600

	// A threat gains priority by being a four, and by having won as far into the game. It
	// loses some by being on no line with the threat before it.
	fourBonus, winBonus, unalignedPenalty = 200, 260, 400

	// The least that a threat takes from the budget of a search by threats, and what a defender's four does.
	leastThreatCost, counterFourCost = 4, 4

	// That search gives up once its budget is below this.
	leastBudget = -12
)

// cost is the depth that a move uses up. A block of a four uses none.
func cost(isFour, defends bool) int {
	switch {
	case defends:
		return 4
	case isFour:
		return 6
	}
	return ply
}

// historyStep is the most that a cutoff at a depth changes a move's history score by.
func historyStep(depth int) int {
	return min(max(5*depth/2, 0), 240)
}

// threatBudget is that of the search by threats that comes before a search to a depth.
func threatBudget(depth int) int {
	return 6 + 4*max(depth-ply, 0)/ply
}

// budgetForEstimate is how much more a side may spend on its next threat for being ahead.
func budgetForEstimate(estimate score) int {
	return int(4 * estimate / ScoreUnit)
}

// threatCost is what a threat takes from the budget.
func threatCost(rank, priority int) int {
	const likely = 1250 // a lower priority costs more
	return leastThreatCost + 2*rank + 3*max(likely-priority, 0)/PriorityUnit
}

// safeLead is the lead over beta that the mover is taken to keep through a search of that depth.
func safeLead(depth int) score {
	return score(350 + 100*depth/ply)
}

// hopelessLag is the lag behind alpha that it is taken not to make up.
func hopelessLag(depth int) score {
	return score(625 + 825*depth/ply)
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
