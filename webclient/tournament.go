package webclient

import (
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
)

// Tournament is the page of one tournament.
type Tournament struct {
	Site
	TournamentSummary
	Terms      Terms
	Invitation Invitation

	Big       bool // for an audience: only what fits on one screen
	IsMaker   bool // the visitor can start and stop the tournament, and add and remove entrants
	Snapshots bool // the boards are refreshed with the page, and follow no socket
	FrameOnly bool // leaves the live element empty

	Entry *Entry   // the visitor's, if they have one
	Bots  []string // that the maker can add

	Standings  Standings
	Podium     []Step
	Bracket    []Round // of a knockout
	Pairings   *Round  // of another format with rounds
	Notes      []string
	Absent     []string // entrants
	Verdict    *Verdict
	Ratings    *Chart
	Crosstable []CrossRow

	WallSize int
	Live     []*protocol.State

	Listed  []GameRow
	Pages   []PageLink
	Exports []string
}

// Template implements [Page].
func (t Tournament) Template() string {
	if t.Big {
		return "tournament-big.html"
	}
	return "tournament.html"
}

// Few reports whether there is room to name each entrant over a column.
func (t Tournament) Few() bool { return t.Entrants <= 6 }

// Many reports whether the big screen needs two columns for the entrants.
func (t Tournament) Many() bool { return t.Entrants > 8 }

// RankingColumns returns the standings as the big screen lays them out.
func (t Tournament) RankingColumns() [][]Standing {
	const mostInOne = 14
	rows := t.Standings.Rows
	if len(rows) <= mostInOne || t.Pairings != nil {
		return [][]Standing{rows}
	}
	return slices.Collect(slices.Chunk(rows, (len(rows)+1)/2))
}

// BracketAhead returns the rounds that the big screen shows. Those that are over give
// way until three are left, so that the rest can be read across a room.
func (t Tournament) BracketAhead() []Round {
	return t.Bracket[max(0, min(t.Round-1, len(t.Bracket)-3)):]
}

// RoundsSoFar returns the numbers of the rounds that have begun.
func (t Tournament) RoundsSoFar() []int { return countTo(t.Round) }

// StandingsPages returns the numbers of the standings' pages.
func (t Tournament) StandingsPages() []int { return countTo(t.Standings.Pages) }

func countTo(last int) (numbers []int) {
	for n := range last {
		numbers = append(numbers, n+1)
	}
	return numbers
}

// Terms is how a tournament is played.
type Terms struct {
	Format     string
	Games      int    // of each pairing
	Allowance  string // what a bot may spend
	Clock      *protocol.Clock
	DurationMs int
	Seed       *int64
}

// ClockText describes the clock, which every open tournament has.
func (t Terms) ClockText() string { return clockText(*t.Clock) }

// DurationText says how long an arena lasts.
func (t Terms) DurationText() string { return timeText(t.DurationMs) }

// Entry is the visitor's own row in an open tournament. Its Rank is 0 while that means nothing.
type Entry struct {
	Standing
	Situation string // what they are waiting for
	Playing   bool
}

// Round is the matches of one round.
type Round struct {
	Number  int
	Name    string
	Matches []Match
}

// Match is two entrants' games in a round. In a bracket, a side is zero until it is known.
type Match struct {
	Sides               [2]MatchSide
	Bye, Scored, InPlay bool
}

// MatchSide is how an entrant has done in a match.
type MatchSide struct {
	Entrant
	Points           float64
	Won, Lost, ByLot bool
}

// EntrantGames is the page of one entrant's games in a tournament.
type EntrantGames struct {
	Site
	TournamentSummary
	Of, Against Entrant // Against is zero for anyone
	Listed      []GameRow
	Later       bool // this is not the first page
	Next        int  // the number at which the following page begins, or 0
}

// Template implements [Page].
func (EntrantGames) Template() string { return "tournament-games.html" }

// GameRow is one of a tournament's games.
type GameRow struct {
	ID     string
	Number int
	X, O   protocol.Player
	Result string
	Reason string // why it was lost, if not on the board
}

// PageLink leads to the games from a number on.
type PageLink struct {
	Name string
	From int
}
