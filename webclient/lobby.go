package webclient

import (
	"html/template"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Lobby is the front page, where games are started and found.
type Lobby struct {
	Site
	// Bots names the house bots, weakest first.
	Bots []string
	// Mine is the visitor's unfinished games, and then a few finished ones.
	Mine []*protocol.State
	// Live is the public games that are being played.
	Live []*protocol.State
}

// A preset is a board that takes one tap to choose.
type preset struct {
	Name string
	rules.Variant
}

// presets starts with the default.
var presets = []preset{
	{"Classic", rules.Variant{Width: 3, Height: 3, LineLength: 3}},
	{"Roomy", rules.Variant{Width: 6, Height: 6, LineLength: 4}},
	{"Gomoku", rules.Variant{Width: 10, Height: 10, LineLength: 5}},
}

type lobbyView struct {
	Site
	Bots       []string
	Presets    []preset
	Preview    *protocol.State
	Mine, Live []gameView
}

func (l Lobby) view() (*template.Template, any) {
	return lobbyTemplate, lobbyView{
		Site:    l.Site,
		Bots:    l.Bots,
		Presets: presets,
		Preview: &protocol.State{Variant: presets[0].Variant},
		Mine:    l.viewGames(l.Mine),
		Live:    l.viewGames(l.Live),
	}
}

func (l Lobby) viewGames(states []*protocol.State) []gameView {
	views := make([]gameView, len(states))
	for i, state := range states {
		views[i] = gameView{Game{Site: l.Site, State: state}}
	}
	return views
}

// HasUnfinished reports whether the visitor has a game to go back to.
func (v lobbyView) HasUnfinished() bool {
	return len(v.Mine) > 0 && !v.Mine[0].State.Status.Over()
}
