package webclient

import (
	"fmt"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// LadderRating is the standing of one version of a bot.
type LadderRating struct {
	Number  int             `json:"-"`
	Player  protocol.Player `json:"player"`
	Version string          `json:"version"`

	House     bool `json:"house"`
	Latest    bool `json:"latest"` // no other version of the bot has connected since
	Connected bool `json:"connected"`

	// These three are nil until it has a rated game.
	Rating      *int `json:"rating"`
	Error       *int `json:"error"`
	Deviation   *int `json:"deviation"`
	Provisional bool `json:"provisional"`

	Games       int            `json:"games"`
	Wins        int            `json:"wins"`
	Draws       int            `json:"draws"`
	Losses      int            `json:"losses"`
	Forfeits    int            `json:"forfeits"`
	LastForfeit string         `json:"lastForfeit,omitempty"`
	History     []LadderMoment `json:"history"`
}

// LadderMoment is a rating after so many games.
type LadderMoment struct {
	Games  int `json:"games"`
	Rating int `json:"rating"`
}

// LadderAnchor is the house bot whose rating is fixed.
type LadderAnchor struct {
	Name   string `json:"name"`
	Rating int    `json:"rating"`
}

// Ladder is the page of every bot's rating on one board.
type Ladder struct {
	Site
	Variant rules.Variant
	Boards  []rules.Variant // that are played
	Server  string          // the address for a bot to connect to

	Anchor  LadderAnchor
	Ratings []LadderRating // the highest first
}

// Template implements [Page].
func (Ladder) Template() string { return "ladder.html" }

// Played reports whether the page's board is one of the ladder's.
func (l Ladder) Played() bool {
	return slices.Contains(l.Boards, l.Variant)
}

// Table returns the bots in the order of their latest versions, each with its others below.
func (l Ladder) Table() LadderTable {
	var rows []LadderRow
	for _, latest := range l.latest() {
		rows = append(rows, LadderRow{LadderRating: latest})
		for _, other := range l.Ratings {
			if other.Player.ID == latest.Player.ID && !other.Latest {
				rows = append(rows, LadderRow{LadderRating: other})
			}
		}
	}
	return newLadderTable(l.Base, l.Variant, l.Anchor, rows)
}

func (l Ladder) latest() []LadderRating {
	return slices.DeleteFunc(slices.Clone(l.Ratings), func(r LadderRating) bool { return !r.Latest })
}

// History charts the guests' latest versions, as many as have colours.
func (l Ladder) History() Chart {
	guests := slices.DeleteFunc(l.latest(), func(r LadderRating) bool { return r.House })
	return historyChart(guests[:min(len(guests), ChartColours)], l.Anchor, func(r LadderRating) string { return r.Player.Name })
}

// LadderBot is the page of one bot's versions on one board.
type LadderBot struct {
	Site
	Variant  rules.Variant
	Anchor   LadderAnchor
	Versions []LadderRating
	Chosen   LadderRating
	Games    []Game // the newest of the chosen version
}

// Template implements [Page].
func (LadderBot) Template() string { return "ladder-bot.html" }

// Table returns the bot's versions.
func (b LadderBot) Table() LadderTable {
	return Ladder{Site: b.Site, Variant: b.Variant, Anchor: b.Anchor, Ratings: b.Versions}.Table()
}

// History charts every version.
func (b LadderBot) History() Chart {
	return historyChart(b.Versions, b.Anchor, func(r LadderRating) string { return r.Version })
}

// LadderTable is ratings with their error bars, on one scale.
type LadderTable struct {
	Base     string
	Variant  rules.Variant
	Anchor   LadderAnchor
	AnchorAt string
	Rows     []LadderRow
}

// LadderRow is a rating with the places of its bar, in percentages of the scale.
type LadderRow struct {
	LadderRating
	From, At, To string
	IsAnchor     bool
}

func newLadderTable(base string, board rules.Variant, anchor LadderAnchor, rows []LadderRow) LadderTable {
	low, high := anchor.Rating-1, anchor.Rating+1
	for _, row := range rows {
		if row.Rating != nil {
			low, high = min(low, *row.Rating-*row.Error), max(high, *row.Rating+*row.Error)
		}
	}
	place := func(rating int) string {
		return fmt.Sprintf("%.1f%%", scale(float64(low), float64(high))(float64(rating)))
	}
	for i := range rows {
		if row := &rows[i]; row.Rating != nil {
			row.From, row.At, row.To = place(*row.Rating-*row.Error), place(*row.Rating), place(*row.Rating+*row.Error)
			row.IsAnchor = row.House && row.Player.Name == anchor.Name
		}
	}
	return LadderTable{base, board, anchor, place(anchor.Rating), rows}
}

func historyChart(ratings []LadderRating, anchor LadderAnchor, name func(LadderRating) string) Chart {
	c := Chart{Title: "History", Unit: "rating", Empty: "No rated games yet.", Across: Axis{Name: "rated games"}, Origin: float64(anchor.Rating), Whole: true}
	for _, r := range ratings {
		for _, moment := range r.History {
			c.Across.Places, c.Across.To = append(c.Across.Places, float64(moment.Games)), max(c.Across.To, float64(moment.Games))
		}
	}
	// The lines have no places in common, so each has its own stretch of them.
	skipped := 0
	for _, r := range ratings {
		line := Line{name(r), slices.Repeat([]float64{math.NaN()}, skipped)}
		for _, moment := range r.History {
			line.Values = append(line.Values, float64(moment.Rating))
		}
		c.Lines, skipped = append(c.Lines, line), len(line.Values)
	}
	return c
}
