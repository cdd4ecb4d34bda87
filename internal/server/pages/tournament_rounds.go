package pages

import (
	"cmp"
	"fmt"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/webclient"
)

// pairingsOf returns a round's matches, or nil if the tournament lists none. Round 0 is the latest.
func pairingsOf(report tournament.Report, round int) *webclient.Round {
	if len(report.Matches) == 0 {
		return nil
	}
	latest := report.Matches[len(report.Matches)-1].Round
	round = min(cmp.Or(round, latest), latest)
	return &webclient.Round{Number: round, Name: fmt.Sprint("Round ", round), Matches: matchesOf(report, round)}
}

// bracketOf returns every round of a knockout, or nil if it lists no match. A round that
// has yet to begin has those who have reached it.
func bracketOf(report tournament.Report) (rounds []webclient.Round) {
	if len(report.Matches) == 0 {
		return nil
	}
	for number := 1; number <= report.Rounds; number++ {
		round := webclient.Round{Number: number, Name: knockoutRoundName(report.Rounds - number), Matches: matchesOf(report, number)}
		if len(round.Matches) == 0 && number > 1 {
			round.Matches = matchesAfter(rounds[number-2].Matches)
		}
		rounds = append(rounds, round)
	}
	return rounds
}

func knockoutRoundName(roundsAfter int) string {
	if names := []string{"Final", "Semi-finals", "Quarter-finals"}; roundsAfter < len(names) {
		return names[roundsAfter]
	}
	return fmt.Sprint("Last ", 2<<roundsAfter)
}

// matchesAfter pairs the winners of neighbouring matches, as far as they are known.
func matchesAfter(matches []webclient.Match) []webclient.Match {
	next := make([]webclient.Match, (len(matches)+1)/2)
	for i, match := range matches {
		for _, side := range match.Sides {
			if side.Won || match.Bye {
				next[i/2].Sides[i%2].Entrant = cmp.Or(next[i/2].Sides[i%2].Entrant, side.Entrant)
			}
		}
	}
	return next
}

func matchesOf(report tournament.Report, round int) (matches []webclient.Match) {
	entrants := entrantsOf(report.Settings)
	for _, m := range report.Matches {
		if m.Round != round {
			continue
		}
		match := webclient.Match{Bye: m.Bye(), Scored: !m.Bye(), InPlay: report.Status == tournament.Running && m.Games < m.Planned}
		for i, entrant := range m.Entrants {
			won := m.Winner != nil && *m.Winner == entrant
			match.Sides[i] = webclient.MatchSide{
				Entrant: entrants[entrant], Points: m.Points[i], Won: won, Lost: m.Winner != nil && !won, ByLot: won && m.ByLot,
			}
		}
		matches = append(matches, match)
	}
	return matches
}
