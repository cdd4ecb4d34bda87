package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// Entrant is a person or a bot on the roster of an open tournament. The roster is in the
// order of joining, which is the seeding. Once play has begun it only grows.
type Entrant struct {
	Player protocol.Player
	State  EntrantState
}

// EntrantState says whether a player is given games.
type EntrantState string

// The states.
const (
	NotEntered EntrantState = ""
	Active     EntrantState = "ACTIVE"
	Paused     EntrantState = "PAUSED"  // until they join again
	Removed    EntrantState = "REMOVED" // for good
)

// Entry is one player's place in a tournament. Its methods return their state after
// a request, or refuse it.
type Entry struct {
	Status   Status
	Begun    bool
	Settings Settings // without the roster
	Entrants int      // on the roster
	State    EntrantState
}

// Join enters a player, or ends their pause.
func (e Entry) Join(limits Limits) (EntrantState, error) {
	switch most := limits.mostEntrants(e.Settings); {
	case !e.Settings.Open:
		return e.State, protocol.NotAllowed.Errorf("This tournament is only for the bots that its maker chose.")
	case e.Status == Finished:
		return e.State, protocol.NotAllowed.Errorf("This tournament has finished.")
	case e.State == Removed:
		return e.State, protocol.NotAllowed.Errorf("The organiser has removed this entrant from the tournament.")
	case e.State != NotEntered:
		return Active, nil
	case e.Status == Stopped && !e.Begun:
		return e.State, protocol.NotAllowed.Errorf("The organiser has called this tournament off.")
	case e.Begun && e.Settings.Format != Arena:
		return e.State, protocol.NotAllowed.Errorf("It is too late to join this tournament. You can still watch it.")
	case e.Entrants >= most:
		return e.State, protocol.Limited.Errorf("This tournament is full: it has room for %d.", most)
	}
	return Active, nil
}

// Leave takes a player off the roster before the start, and pauses them after it.
func (e Entry) Leave() (EntrantState, error) {
	state, refusal := e.Remove()
	if state == Removed && e.State != Removed {
		state = Paused
	}
	return state, refusal
}

// Remove takes a player off the roster before the start, and ends their play after it.
func (e Entry) Remove() (EntrantState, error) {
	switch {
	case e.State == NotEntered:
		return e.State, protocol.NotFound.Errorf("You are not an entrant of this tournament.")
	case e.Status == Finished:
		return e.State, protocol.NotAllowed.Errorf("This tournament has finished.")
	case !e.Begun:
		return NotEntered, nil
	}
	return Removed, nil
}

// WithRoster returns the settings of an open tournament with its entrants. A name
// that an earlier entrant has gets a number.
func (s Settings) WithRoster(roster []Entrant) Settings {
	s.Roster, s.Entrants, s.Withdrawn = roster, make([]string, len(roster)), nil
	uses := map[string]int{}
	for i, e := range roster {
		name := e.Player.Name
		for uses[name] > 0 {
			uses[e.Player.Name]++
			name = fmt.Sprintf("%s (%d)", e.Player.Name, uses[e.Player.Name])
		}
		s.Entrants[i], uses[name] = name, 1
		if e.State == Removed {
			s.Withdrawn = append(s.Withdrawn, i)
		}
	}
	return s
}

// WithRoster returns the stored report of an open tournament with its entrants as they
// are now: their names, their pauses, and those who have joined since it was saved.
// Those who were removed are left out of an arena's standings, and of any before the start.
func (r Report) WithRoster(roster []Entrant) Report {
	r.Settings, r.Standings = r.Settings.WithRoster(roster), slices.Clone(r.Standings)
	places := make(map[string]int, len(r.Standings))
	for place, s := range r.Standings {
		places[s.Player] = place
	}
	for i, e := range roster {
		place, known := places[e.Player.ID]
		if !known {
			place, r.Standings = len(r.Standings), append(r.Standings, Standing{Rank: 1, Player: e.Player.ID})
		}
		s := &r.Standings[place]
		s.Name, s.Bot = r.Settings.Entrants[i], e.Player.Bot
		s.Paused, s.Removed = e.State == Paused && r.Status != Finished, e.State == Removed
		s.Playing = s.Playing && r.Status == Running
	}
	arena := r.Settings.Format == Arena
	r.Standings = slices.DeleteFunc(r.Standings, func(s Standing) bool {
		leftBeforeTheStart := s.Name == ""
		return leftBeforeTheStart || s.Removed && (arena || !r.Begun())
	})
	if arena {
		rankArena(r.Standings)
	}
	return r
}

// Labeller returns a function that gives a game's sides their names in the standings.
// An open tournament's games are stored without those, since a person's name can change.
func (s Settings) Labeller() func(game.Game) game.Game {
	names := make(map[string]string, len(s.Roster))
	for i, e := range s.Roster {
		names[e.Player.ID] = s.Entrants[i]
	}
	return func(g game.Game) game.Game {
		for _, seat := range []*game.Seat{&g.Seats.X, &g.Seats.O} {
			seat.Label = cmp.Or(names[seat.Player.ID], seat.Label)
		}
		return g
	}
}

// SetRoster gives the table an open tournament's entrants as they are now.
func (t *Table) SetRoster(roster []Entrant) {
	t.Settings = t.WithRoster(roster)
	t.addEntrants()
}

// active reports whether an entrant may be given a game. In a tournament of bots, all may.
func (s Settings) active(entrant int) bool {
	return !s.Open || s.Roster[entrant].State == Active
}
