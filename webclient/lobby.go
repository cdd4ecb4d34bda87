package webclient

import (
	"fmt"
	"html/template"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Lobby is the front page, where games are started and found.
type Lobby struct {
	Site
	// Bots names the house bots, weakest first.
	Bots []string
	// Guests names the other bots that are connected.
	Guests []string
	// Proved gives a board's value for X. If it is nil, nothing is proved.
	Proved func(rules.Variant) bots.Value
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

// A level is a house bot as the lobby offers it.
type level struct {
	Name, Manner string
}

var manners = map[string]string{
	"random":    "Plays anywhere at all",
	"easy":      "Gentle, and misses things",
	"medium":    "Sets traps, and can be trapped",
	"hard":      "Thinks many moves ahead",
	"nightmare": "Perfect wherever there is a proof",
}

// outlooks says what each value means to people who are choosing a board.
var outlooks = map[bots.Value]string{
	bots.Win:     "X can force a win",
	bots.Tie:     "A tie with best play",
	bots.Unknown: "No proof yet of who wins",
}

type lobbyView struct {
	Site
	Bots       []level
	Guests     []string
	Outlook    string              // of the first preset
	Outlooks   map[string][]string // for each, its boards as "width height lineLength"
	Presets    []preset
	Preview    *protocol.State
	Mine, Live []gameView
}

func (l Lobby) view() (*template.Template, any) {
	return lobbyTemplate, lobbyView{
		Site:     l.Site,
		Bots:     l.levels(),
		Guests:   l.Guests,
		Outlook:  l.outlook(presets[0].Variant),
		Outlooks: l.boardsByOutlook(),
		Presets:  presets,
		Preview:  &protocol.State{Variant: presets[0].Variant},
		Mine:     l.viewGames(l.Mine),
		Live:     l.viewGames(l.Live),
	}
}

func (l Lobby) levels() []level {
	levels := make([]level, len(l.Bots))
	for i, name := range l.Bots {
		levels[i] = level{name, manners[name]}
	}
	return levels
}

func (l Lobby) outlook(v rules.Variant) string {
	if l.Proved == nil {
		return outlooks[bots.Unknown]
	}
	return outlooks[l.Proved(v)]
}

func (l Lobby) boardsByOutlook() map[string][]string {
	boards := map[string][]string{}
	for _, v := range rules.Variants() {
		outlook := l.outlook(v)
		boards[outlook] = append(boards[outlook], fmt.Sprint(v.Width, v.Height, v.LineLength))
	}
	return boards
}

func (s Site) viewGames(states []*protocol.State) []gameView {
	views := make([]gameView, len(states))
	for i, state := range states {
		views[i] = gameView{Game{Site: s, State: state}}
	}
	return views
}

// Middling returns the bot that a newcomer meets. There must be a bot.
func (v lobbyView) Middling() level {
	return v.Bots[(len(v.Bots)-1)/2]
}

// Stronger returns the next bot up from Middling, if any, to make a match of it.
func (v lobbyView) Stronger() level {
	return v.Bots[min((len(v.Bots)+1)/2, len(v.Bots)-1)]
}

// HasUnfinished reports whether the visitor has a game to go back to.
func (v lobbyView) HasUnfinished() bool {
	return len(v.Mine) > 0 && !v.Mine[0].State.Status.Over()
}

// InTimedGame reports whether the visitor sits in a game that holds up their seek.
func (v lobbyView) InTimedGame() bool {
	return slices.ContainsFunc(v.Mine, func(g gameView) bool {
		return g.State.Status == protocol.Play && g.Seated() && (g.State.Clock != nil || g.State.MoveMs > 0)
	})
}
