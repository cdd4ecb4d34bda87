package tournament

// RoundRobin has everyone play everyone.
const RoundRobin Format = "round-robin"

type roundRobin struct{ formatDefaults }

func (roundRobin) matches(s Settings) int { return len(s.Entrants) * (len(s.Entrants) - 1) / 2 }

// stages lists the matches as if in rounds, by the circle method, so that
// games in play at once seldom share a bot.
func (roundRobin) stages(t *Table, yield func(stage) bool) {
	n := len(t.Entrants)
	circle := n - 1 + n%2 // the last place stays put, and is empty if n is odd
	var matches []match
	for turn := range circle {
		if circle < n {
			matches = append(matches, alternating(turn, circle))
		}
		for step := 1; step <= circle/2; step++ {
			matches = append(matches, alternating((turn+step)%circle, (turn+circle-step)%circle))
		}
	}
	yield(stage{matches, t.Games})
}
