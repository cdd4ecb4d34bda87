package tournament

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

// The page and the printed summary share these sentences. None of them is stored.

// Allowance says what a side may spend, unless it has options of its own.
func (s Settings) Allowance() string {
	return allowance(protocol.Budget{ThinkMs: s.ThinkMs, Clock: s.Clock, Nodes: s.Nodes})
}

func allowance(b protocol.Budget) string {
	text := fmt.Sprintf("%d ms to think", b.ThinkMs)
	if b.Clock != nil {
		text = fmt.Sprintf("a clock of %v+%v", time.Duration(b.Clock.InitialMs)*time.Millisecond, time.Duration(b.Clock.IncrementMs)*time.Millisecond)
	}
	if b.Nodes > 0 {
		text = fmt.Sprintf("%d nodes a move and %s", b.Nodes, text)
	}
	return text
}

// ScaleNote says what the ratings are measured from.
func (r Report) ScaleNote() string {
	switch {
	case r.Settings.Open:
		return ""
	case r.Scale == FromAnchor && r.Settings.Anchor != nil:
		return fmt.Sprintf("Elo is one fit of all games, with %s at %g.", r.Settings.Anchor.Name, r.Settings.Anchor.Elo)
	case r.Scale == FromOpponent:
		return "Elo is each one's lead over the other."
	case r.Scale == FromMean:
		return "Elo is one fit of all games, with the mean at 0."
	default:
		return "Elo is against the opponents that were met."
	}
}

// Notes returns a sentence for each thing that a reader of the standings should know.
func (r Report) Notes() (notes []string) {
	add := func(format string, args ...any) { notes = append(notes, fmt.Sprintf(format, args...)) }
	s := r.Settings
	if s.Format == Gauntlet && r.Scale != "" {
		add("A gauntlet is ranked by Elo, not by points.")
	}
	if r.Repeated > 0 {
		add("Repeated games: %d. They count in the score, but add no evidence.", r.Repeated)
	}
	if r.StoppedBy == Repeats {
		add("Stopped after %d of %d games, since the entrants only repeat their games. More openings would give new ones.", r.Games, r.Planned)
	}
	switch {
	case r.DecidedOpenings >= openingsToJudgeABoard && r.DecidedOpenings >= r.openingsUsed():
		add("This board has no fair opening of this length: each one favours a side, and only swapping sides evens that out.")
	case r.DecidedOpenings > 0:
		add("Openings that favour a side, since no fair one was found: %d.", r.DecidedOpenings)
	}
	if s.Book != nil {
		add("Openings from a book: %d.", s.Book.Openings)
	}
	if s.Book != nil && s.Book.Skipped > 0 {
		add("Openings skipped, since they do not fit the board: %d.", s.Book.Skipped)
	}
	for _, name := range s.Entrants {
		if own := s.Options[name]; own.Clock != nil || own.Nodes > 0 || own.ThinkMs > 0 {
			add("%s has %s.", name, allowance(s.Budget(name)))
		}
	}
	if withdrawn := slices.DeleteFunc(slices.Clone(s.Entrants), func(name string) bool { return !r.HasWithdrawn(name) }); len(withdrawn) > 0 && !s.Open {
		add("Withdrawn: %s. Walkovers count in the score, but not in Elo.", strings.Join(withdrawn, ", "))
	}
	for _, skipped := range s.Skipped {
		add("%s was not entered: %s", skipped.Name, skipped.Reason)
	}
	return notes
}

// openingsToJudgeABoard is how many must all be unfair before the board is blamed.
const openingsToJudgeABoard = 5

// openingsUsed returns about how many openings the games so far have needed.
func (r Report) openingsUsed() int {
	matches := max(1, formats[r.Settings.Format].matches(r.Settings)/max(1, r.Rounds))
	if r.Settings.Format == Knockout {
		return r.Round * ((r.Settings.Games+1)/2 + 2) // with two pairs of tie-breaks
	}
	return (r.Games + 2*matches - 1) / (2 * matches)
}

// HasWithdrawn reports whether the maker has withdrawn an entrant.
func (r Report) HasWithdrawn(name string) bool {
	return slices.ContainsFunc(r.Settings.Withdrawn, func(i int) bool { return r.Settings.Entrants[i] == name })
}

// Absentees returns the entrants whose games are put off until they connect.
func (r Report) Absentees() (names []string) {
	for _, s := range r.Standings {
		if s.Absent && r.Status != Finished && !r.HasWithdrawn(s.Name) {
			names = append(names, s.Name)
		}
	}
	return names
}

// Timed reports whether any move took long enough to show.
func (r Results) Timed() bool {
	return slices.ContainsFunc(r.Standings, func(s Standing) bool { return s.LongestMs > 0 })
}

// Caveat says why an entrant's Elo or its error is missing, or misleads. It is worked
// out from the numbers, and never stored. The zero Caveat is none.
type Caveat struct {
	Gist, Detail string
}

// Caveat returns that of a standing in a tournament with these settings.
func (s Standing) Caveat(settings Settings) Caveat {
	switch {
	case settings.Open:
		return Caveat{}
	case s.Elo == nil:
		return Caveat{Gist: "no game to rate"}
	case settings.Anchor != nil && settings.Anchor.Name == s.Name:
		return Caveat{Gist: "the anchor"}
	case s.EloError == nil:
		return Caveat{"no error bar", "no chain of games links it to all that it is measured from"}
	case s.Wins == s.Played:
		return Caveat{"dropped no point", "it may be much stronger than its rating"}
	case s.Losses == s.Played:
		return Caveat{"scored no point", "it may be much weaker than its rating"}
	default:
		return Caveat{}
	}
}

func (c Caveat) String() string {
	if c.Detail == "" {
		return c.Gist
	}
	return c.Gist + ": " + c.Detail
}
