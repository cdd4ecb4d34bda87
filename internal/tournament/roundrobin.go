package tournament

// RoundRobin has everyone play everyone.
const RoundRobin Format = "round-robin"

// roundRobin is played in rounds only if it is open. A bot can play many games at once.
type roundRobin struct{ formatDefaults }

func (roundRobin) matches(s Settings) int { return len(s.Entrants) * (len(s.Entrants) - 1) / 2 }

func (roundRobin) rounds(s Settings) int {
	if s.Open {
		return turnsOfCircle(len(s.Entrants))
	}
	return 1
}

func turnsOfCircle(entrants int) int {
	return max(0, entrants-1+entrants%2)
}

// stages uses the circle method, so that games in play at once seldom share a bot.
// The last place stays put, and is empty if the entrants are odd.
func (roundRobin) stages(t *Table, yield func(stage) bool) {
	circle := turnsOfCircle(len(t.Entrants))
	var matches []match
	for turn := range circle {
		if circle < len(t.Entrants) {
			matches = append(matches, alternating(turn, circle))
		}
		for step := 1; step <= circle/2; step++ {
			matches = append(matches, alternating((turn+step)%circle, (turn+circle-step)%circle))
		}
		if !t.Open {
			continue
		}
		t.round = turn + 1
		for _, m := range matches {
			t.listMatch(m.first, m.second)
		}
		if circle == len(t.Entrants) {
			t.listMatch(turn)
		}
		if !yield(stage{matches: matches, games: t.Games}) {
			return
		}
		matches = nil
	}
	if !t.Open {
		yield(stage{matches: matches, games: t.Games})
	}
}
