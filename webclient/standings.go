package webclient

import (
	"fmt"
	"unicode/utf8"
)

// Score counts games by how they ended for one side.
type Score struct {
	Wins, Draws, Losses int
}

// Standings is a tournament's table, with the columns and footnotes that it needs.
type Standings struct {
	Rows                                       []Standing
	Page, Pages                                int // of rows
	LeftOut                                    int // rows that are on other pages
	HasElo, HasForfeits, HasBuchholz, HasTimes bool
	Scale                                      string // says what Elo is measured from
	Anchored                                   bool   // ratings are not leads, so they get no plus sign
	Footnotes                                  []Footnote
}

// KeepPage leaves only a page of the rows. Pages count from 1, and one past the end is the last.
func (s *Standings) KeepPage(page, size int) {
	all := len(s.Rows)
	s.Pages = max(1, (all+size-1)/size)
	s.Page = min(page, s.Pages)
	s.Rows = s.Rows[(s.Page-1)*size : min(all, s.Page*size)]
	s.LeftOut = all - len(s.Rows)
}

// KeepLast leaves only the last rows, which before the start are the latest to join.
func (s *Standings) KeepLast(count int) {
	s.LeftOut = max(0, len(s.Rows)-count)
	s.Rows = s.Rows[s.LeftOut:]
}

// Entrant is a person or a bot in a tournament.
type Entrant struct {
	Seed int // from 1; 0 for nobody
	Name string

	// In an open tournament.
	Player string // an id
	Bot    bool
}

// Long reports whether the name needs smaller letters. assets/js/tv/main.js has the same rule.
func (e Entrant) Long() bool { return utf8.RuneCountInString(e.Name) > 16 }

// Step is a place on the podium.
type Step struct {
	Place    int
	Entrants []Entrant
	More     int // who share it, and are not named
	Points   float64
}

// Standing is one entrant's row.
type Standing struct {
	Entrant
	Score
	LastForfeit                 string
	Rank, Forfeits, Byes, OutIn int
	MeanMs, LongestMs           int
	OutByLot, Withdrawn, Paused bool
	Doubled                     bool // its next game in an arena counts double
	Points                      float64
	Elo, EloError, Buchholz     *float64
	Words                       string // in place of an Elo
	Sign                        string // of the footnote on the Elo or the words
}

// Footnote is a note below the standings.
type Footnote struct {
	Sign, Text string
}

// Margin returns half the width of the error bar, if there is one.
func (s Standing) Margin() string {
	if s.EloError == nil {
		return ""
	}
	return whole(*s.EloError)
}

// Verdict compares the first of two entrants with the second.
type Verdict struct {
	First string
	LOS   float64 // from 0 to 1
	SPRT  *SPRT
}

// SPRT is the state of a sequential test.
type SPRT struct {
	Elo0, Elo1, LLR, Lower, Upper float64
	Result                        string
}

// Superiority is the LOS as a percentage, which is never 0 or 100.
func (v Verdict) Superiority() string {
	switch percent := 100 * v.LOS; {
	case percent > 99.9:
		return "over 99.9%"
	case percent < .1:
		return "under 0.1%"
	default:
		return fmt.Sprintf("%.1f%%", percent)
	}
}

// CrossRow is one entrant's row in the crosstable.
type CrossRow struct {
	Entrant
	Place int
	Cells []CrossCell
}

// CrossCell is the row's entrant against the column's.
type CrossCell struct {
	Score
	Class            string // "ahead", "level", "behind" or "self"
	Points, Conceded float64
	Games            string // the link to them
}
