package tournament

import "slices"

// Match is the games between two entrants in one round, or one entrant's bye. Formats
// without rounds list none. A knockout's are in the order of its bracket.
type Match struct {
	Round    int        `json:"round"`
	Entrants []int      `json:"entrants"` // indexes in Settings.Entrants; one for a bye
	Points   [2]float64 `json:"points"`
	Games    int        `json:"games"`            // that have a result
	Planned  int        `json:"planned"`          // grows with tie-breaks
	Winner   *int       `json:"winner,omitempty"` // an index in Settings.Entrants, once the games are played
	ByLot    bool       `json:"byLot,omitempty"`
}

// Bye reports whether the match is one entrant's round without an opponent.
func (m Match) Bye() bool {
	return len(m.Entrants) == 1
}

// listMatch adds a match or a bye to the round.
func (t *Table) listMatch(entrants ...int) {
	t.listed = append(t.listed, Match{Round: t.round, Entrants: entrants})
	for _, i := range entrants {
		t.entrants[i].match = len(t.listed)
	}
}

// matchOf returns an entrant's latest match, or nil if none is listed.
func (t *Table) matchOf(entrant int) *Match {
	if number := t.entrants[entrant].match; number > 0 {
		return &t.listed[number-1]
	}
	return nil
}

// add counts a game in which the entrant x had X, and got some half points.
func (m *Match) add(x, halves int) {
	side := slices.Index(m.Entrants, x)
	m.Points[side] += float64(halves) / 2
	m.Points[1-side] += 1 - float64(halves)/2
	m.Games++
}

// matchResults returns the matches with their winners.
func (t *Table) matchResults() []Match {
	matches := slices.Clone(t.listed)
	for i, m := range matches {
		if m.Bye() || m.Games < m.Planned {
			continue
		}
		for side, entrant := range m.Entrants {
			other := t.entrants[m.Entrants[1-side]]
			byLot := other.outByLot && other.outIn == m.Round
			if byLot || m.Points[side] > m.Points[1-side] {
				matches[i].Winner, matches[i].ByLot = &entrant, byLot
			}
		}
	}
	return matches
}

// Recall gives the table the matches that were listed before a restart. Who was paused
// when a round was paired cannot be told from its games.
func (t *Table) Recall(matches []Match) {
	t.recalled = matches
}

// takesPart reports whether an entrant is to be paired in the round that begins.
func (t *Table) takesPart(entrant int) bool {
	if !t.Open || len(t.recalled) == 0 || t.recalled[len(t.recalled)-1].Round < t.round {
		return t.active(entrant)
	}
	return slices.ContainsFunc(t.recalled, func(m Match) bool { return m.Round == t.round && slices.Contains(m.Entrants, entrant) })
}
