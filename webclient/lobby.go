package webclient

import (
	"fmt"
	"slices"
	"strings"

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
	// Outlooks says what the bots have proved of each classic board.
	Outlooks map[rules.Variant]Outlook
	// Seeks is the other players who are looking for a game.
	Seeks []Seek
	// Mine is the visitor's unfinished games, and then a few finished ones.
	Mine []*protocol.State
	// Live is the public games that are being played, with one for each tournament.
	Live []*protocol.State
}

// Template implements [Page].
func (Lobby) Template() string { return "lobby.html" }

// Preset is a board that takes one tap to choose.
type Preset struct {
	Name string
	rules.Variant
}

// presets starts with the default. X wins Gomoku by force, and the others are proved ties.
var presets = []Preset{
	{"Classic", rules.Variant{Width: 3, Height: 3, LineLength: 3}},
	{"Roomy", rules.Variant{Width: 5, Height: 5, LineLength: 4}},
	{"Gomoku", rules.Variant{Rule: rules.Freestyle}.WithDefaults()},
}

// Level is a house bot as the lobby offers it.
type Level struct {
	Name, Description string
}

var descriptions = map[string]string{
	"random":    "Plays anywhere at all",
	"easy":      "Gentle, and misses things",
	"casual":    "Always blocks, and has lapses",
	"medium":    "Sets traps, and can be trapped",
	"hard":      "Thinks many moves ahead",
	"nightmare": "Perfect wherever there is a proof",
}

// Outlook is the result of a board with best play.
type Outlook int

// The outlooks.
const (
	Unproved Outlook = iota
	XWins
	Tied
)

func (o Outlook) String() string {
	return [...]string{"No proof yet of who wins", "Unfair: X can force a win", "A tie with best play"}[o]
}

// BoardsByOutlook lists the boards of each outlook, as "width height lineLength rule". Of the
// boards with a rule it has only 15×15, which Allis, van den Herik and Huntjens solved under both.
func (l Lobby) BoardsByOutlook() map[string][]string {
	boards := map[string][]string{XWins.String() + ", by a published proof": {"15 15 5 freestyle", "15 15 5 exact"}}
	for _, v := range rules.Variants() {
		outlook := l.Outlooks[v].String()
		boards[outlook] = append(boards[outlook], fmt.Sprint(v.Width, v.Height, v.LineLength))
	}
	return boards
}

// Presets returns the boards on offer.
func (Lobby) Presets() []Preset { return presets }

// Preview returns the empty board that is chosen at first.
func (l Lobby) Preview() *protocol.State { return l.BlankGame().State }

// Levels returns the house bots.
func (l Lobby) Levels() []Level {
	levels := make([]Level, len(l.Bots))
	for i, name := range l.Bots {
		levels[i] = Level{name, descriptions[strings.TrimPrefix(name, "house-")]}
	}
	return levels
}

// DefaultLevel returns the bot that a newcomer meets. There must be a bot.
func (l Lobby) DefaultLevel() Level {
	return l.Levels()[len(l.Bots)/2]
}

// StrongerLevel returns the default's opponent in a match between bots.
func (l Lobby) StrongerLevel() Level {
	return l.Levels()[min(len(l.Bots)/2+1, len(l.Bots)-1)]
}

// HasUnfinished reports whether the visitor has a game to go back to.
func (l Lobby) HasUnfinished() bool {
	return len(l.Mine) > 0 && !l.Mine[0].Status.Over()
}

// InTimedGame reports whether the visitor plays a timed game, which pauses their seek.
func (l Lobby) InTimedGame() bool {
	return slices.ContainsFunc(l.ViewGames(l.Mine), func(g Game) bool {
		return g.State.Status == protocol.Play && g.Seated() && (g.State.Clock != nil || g.State.MoveMs > 0)
	})
}
