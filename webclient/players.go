package webclient

import (
	"cmp"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Rating is a player's standing on one variant.
type Rating struct {
	Player      protocol.Player `json:"player"`
	Variant     rules.Variant   `json:"-"`
	Rating      int             `json:"rating"`
	Deviation   int             `json:"deviation"`
	Games       int             `json:"games"`
	Provisional bool            `json:"provisional"`
}

// Profile is a player's page, with one page of their games.
type Profile struct {
	Site
	Subject protocol.Player
	Ratings []Rating
	History *Chart // of one of the ratings

	Selections, Boards []Filter
	Filtered           bool
	Games              []DatedGame
	Later              bool   // this is not the first page
	Newest, Earlier    string // the queries of the first page, and of the next if there is one
}

// Template implements [Page].
func (Profile) Template() string { return "profile.html" }

// IsVisitor reports whether the page is the visitor's own.
func (p Profile) IsVisitor() bool {
	return p.Player != nil && p.Player.ID == p.Subject.ID
}

// Filter is a link to another view of the same page.
type Filter struct {
	Name    string
	Query   string // with its "?"
	Current bool
}

// DatedGame is a game with the time that it began.
type DatedGame struct {
	Game
	Began time.Time
}

// Leaderboard is one page of the ratings on a variant.
type Leaderboard struct {
	Site
	Variant rules.Variant
	Rated   []rules.Variant // all on which anyone has a rating

	// Rows are in order of rank. The visitor's is among them, even if it belongs to another page.
	Rows []RankedRating

	Previous, Next int // the numbers of those pages, or 0
	OwnPage        int // the visitor's, if it is another
	LowestRank     int // that any page shows
}

// RankedRating is a row of a [Leaderboard].
type RankedRating struct {
	Standing Rating
	Rank     int  // 0 if it is below the lowest
	Own      bool // it is the visitor's
	Apart    bool // it belongs to another page
}

// Template implements [Page].
func (Leaderboard) Template() string { return "leaderboard.html" }

// Choices returns the boards that the page links to.
func (l Leaderboard) Choices() []rules.Variant {
	offered := append([]rules.Variant{l.Variant}, l.Rated...)
	for _, preset := range presets {
		offered = append(offered, preset.Variant)
	}
	slices.SortFunc(offered, func(a, b rules.Variant) int {
		return cmp.Or(a.Width-b.Width, a.Height-b.Height, a.LineLength-b.LineLength, cmp.Compare(a.Rule, b.Rule))
	})
	return slices.Compact(offered)
}

// Link is the page that moves a player from one device to another.
type Link struct {
	Site
	Invitation Invitation // to this same page
}

// Template implements [Page].
func (Link) Template() string { return "link.html" }
