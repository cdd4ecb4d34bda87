package webclient

import (
	"slices"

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
	Games   []*protocol.State
	Later   bool   // this is not the first page
	Next    string // where the following page begins, if there is one
}

// Template implements [Page].
func (Profile) Template() string { return "profile.html" }

// IsVisitor reports whether the page is the visitor's own.
func (p Profile) IsVisitor() bool {
	return p.Player != nil && p.Player.ID == p.Subject.ID
}

// Leaderboard is the highest ratings on a variant.
type Leaderboard struct {
	Site
	Variant rules.Variant
	Ratings []Rating
	Rated   []rules.Variant // all on which anyone has a rating
}

// Template implements [Page].
func (Leaderboard) Template() string { return "leaderboard.html" }

// Choices returns the boards that the page links to.
func (l Leaderboard) Choices() []rules.Variant {
	offered := append([]rules.Variant{l.Variant}, l.Rated...)
	for _, preset := range presets {
		offered = append(offered, preset.Variant)
	}
	return slices.DeleteFunc(rules.Variants(), func(v rules.Variant) bool { return !slices.Contains(offered, v) })
}

// Link is the page that moves a player from one device to another.
type Link struct {
	Site
	Invitation Invitation // to this same page
}

// Template implements [Page].
func (Link) Template() string { return "link.html" }
