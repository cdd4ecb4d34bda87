package tournament

// Gauntlet has the first entrant play each of the others.
const Gauntlet Format = "gauntlet"

type gauntlet struct{ formatDefaults }

func (gauntlet) matches(s Settings) int { return len(s.Entrants) - 1 }

func (gauntlet) stages(t *Table, yield func(stage) bool) {
	var matches []match
	for other := 1; other < len(t.Entrants); other++ {
		matches = append(matches, alternating(0, other))
	}
	yield(stage{matches, t.Games})
}
