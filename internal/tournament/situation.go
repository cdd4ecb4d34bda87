package tournament

import (
	"fmt"
	"slices"
	"time"
)

// StandingOf returns a player's standing in an open tournament, if they have one.
func (r Report) StandingOf(player string) (Standing, bool) {
	i := slices.IndexFunc(r.Standings, func(s Standing) bool { return s.Player == player && player != "" })
	if i < 0 {
		return Standing{}, false
	}
	return r.Standings[i], true
}

// Situation tells an entrant of an open tournament what they are waiting for, or how it ended for them.
func (r Report) Situation(s Standing, now time.Time) string {
	switch {
	case s.Removed:
		return "The organiser has removed you."
	case r.Status == Waiting:
		return "You are in. Waiting for the organiser to start."
	case r.Status == Stopped && !r.Begun():
		return "The organiser has called the tournament off."
	case r.Status == Stopped:
		return "The organiser has stopped the tournament."
	case r.Status == Finished:
		return fmt.Sprintf("The tournament is over. Your place is %d of %d.", s.Rank, len(r.Standings))
	case s.OutByLot:
		return "Your match stayed level, and you went out by lot."
	case s.OutIn > 0:
		return youAreOut
	case s.Paused && r.Settings.Format == Arena:
		return "You are paused, and get no new game until you come back."
	case s.Paused:
		return "You are paused, and miss every game that begins until you come back."
	case s.Playing:
		return "Your game is in play."
	case r.Settings.Format != Arena:
		return r.situationInRound(slices.Index(r.Settings.Entrants, s.Name))
	case !now.Before(r.EndsAt):
		return "Time is up. Waiting for the last games to end."
	case slices.ContainsFunc(r.Standings, func(other Standing) bool { return !other.Paused && other.Player != s.Player }):
		return "Waiting for an opponent to be free."
	default:
		return "Waiting for an opponent. Everyone else is paused."
	}
}

const youAreOut = "You lost your match, and are out. You can stay and watch."

func (r Report) situationInRound(entrant int) string {
	var own *Match
	inPlay := 0
	for i, m := range r.Matches {
		if m.Round == r.Round && slices.Contains(m.Entrants, entrant) {
			own = &r.Matches[i]
		}
		if m.Games < m.Planned {
			inPlay++
		}
	}
	wait := fmt.Sprintf("Waiting for %d other matches to end.", inPlay)
	if inPlay < 2 {
		wait = "Waiting for the round's last match to end."
	}
	switch knockout := r.Settings.Format == Knockout; {
	case len(r.Matches) == 0 || own != nil && own.Games < own.Planned:
		return "Your next game is about to begin."
	case own == nil:
		return "You were paused when this round was paired. " + wait
	case own.Bye():
		return "You have no opponent in this round. " + wait
	case knockout && own.Winner == nil:
		return "Your match is level, so it is not over. " + wait
	case knockout && *own.Winner != entrant:
		return youAreOut
	case knockout:
		return "You won your match. " + wait
	case r.Round == r.Rounds:
		return "You have played all your games. " + wait
	default:
		return fmt.Sprintf("You have played round %d of %d. %s", r.Round, r.Rounds, wait)
	}
}
