package webclient

import (
	"github.com/tictactoe/tictactoe/protocol"
)

// Tournament is the page of one tournament.
type Tournament struct {
	Site
	TournamentSummary
	GamesPerPairing int
	Allowance       string // what a side may spend

	Big       bool // for an audience: only what fits on one screen
	IsMaker   bool // the visitor can stop and resume the tournament, and withdraw entrants
	Snapshots bool // the boards are refreshed with the page, and follow no socket
	FrameOnly bool // leaves the live element empty

	Standings  Standings
	Notes      []string
	Absent     []string // entrants
	Verdict    *Verdict
	Ratings    Chart
	Crosstable []CrossRow

	WallSize int
	Live     []*protocol.State

	Listed  []GameRow
	Pruned  bool
	Pages   []PageLink
	Exports []string
}

// Template implements [Page].
func (Tournament) Template() string { return "tournament.html" }

// Few reports whether there is room to name each entrant over a column.
func (t Tournament) Few() bool { return len(t.Standings.Rows) <= 6 }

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
