package webclient

import (
	"html/template"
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

type profileView struct {
	Profile
	Games []gameView
}

func (p Profile) view() (*template.Template, any) {
	return profileTemplate, profileView{p, p.viewGames(p.Games)}
}

// IsVisitor reports whether the page is the visitor's own.
func (v profileView) IsVisitor() bool {
	return v.Player != nil && v.Player.ID == v.Subject.ID
}

// Leaderboard is the highest ratings on a variant.
type Leaderboard struct {
	Site
	Variant rules.Variant
	Ratings []Rating
	Rated   []rules.Variant // all on which anyone has a rating
}

type leaderboardView struct {
	Leaderboard
	Choices []rules.Variant
}

func (l Leaderboard) view() (*template.Template, any) {
	offered := append([]rules.Variant{l.Variant}, l.Rated...)
	for _, preset := range presets {
		offered = append(offered, preset.Variant)
	}
	choices := slices.DeleteFunc(rules.Variants(), func(v rules.Variant) bool { return !slices.Contains(offered, v) })
	return leaderboardTemplate, leaderboardView{l, choices}
}

// Link is the page that moves a player from one device to another.
type Link struct {
	Site
	Invitation Invitation // to this same page
}

func (l Link) view() (*template.Template, any) { return linkTemplate, l }
