package tournament

import "math"

// Gauntlet has the first entrant play each of the others.
const Gauntlet Format = "gauntlet"

type gauntlet struct{ formatDefaults }

func (gauntlet) matches(s Settings) int { return len(s.Entrants) - 1 }

// strength is the rating, since the first entrant plays more games than the others.
func (gauntlet) strength(t *Table, i int) float64 {
	if elo := t.rated().elo[i]; elo != nil {
		return *elo
	}
	return math.Inf(-1)
}

func (gauntlet) stages(t *Table, yield func(stage) bool) {
	var matches []match
	for other := 1; other < len(t.Entrants); other++ {
		matches = append(matches, alternating(0, other))
	}
	yield(stage{matches: matches, games: t.Games})
}
