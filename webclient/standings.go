package webclient

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/tournament"
)

// standingsTable is the standings, with the columns and footnotes that they need.
type standingsTable struct {
	Rows                     []standingRow
	HasForfeits, HasBuchholz bool
	Footnotes                []footnote
}

type standingRow struct {
	tournament.Standing
	Words string // in place of an Elo
	Sign  string // of the footnote on either
}

type footnote struct {
	Sign, Text string
}

// Table puts the start of a note where an Elo is missing, and the whole below.
func (v reportView) Table() (table standingsTable) {
	for _, standing := range v.Standings {
		row := standingRow{Standing: standing}
		if standing.Elo == nil {
			row.Words, _, _ = strings.Cut(standing.EloNote, ":")
		}
		if standing.EloNote != row.Words {
			row.Sign = table.note(standing.EloNote)
		}
		table.Rows = append(table.Rows, row)
		table.HasForfeits = table.HasForfeits || standing.Forfeits > 0
		table.HasBuchholz = table.HasBuchholz || standing.Buchholz != nil
	}
	return table
}

func (t *standingsTable) note(text string) (sign string) {
	if i := slices.IndexFunc(t.Footnotes, func(f footnote) bool { return f.Text == text }); i >= 0 {
		return t.Footnotes[i].Sign
	}
	n := len(t.Footnotes)
	sign = strings.Repeat(string(rune('a'+n%26)), 1+n/26)
	t.Footnotes = append(t.Footnotes, footnote{sign, text})
	return sign
}

// Margin returns half the width of the error bar, if there is one.
func (r standingRow) Margin() string {
	if r.EloError == nil {
		return ""
	}
	return grouped(int(math.Round(*r.EloError)))
}

// Superiority is the LOS as a percentage, which never claims certainty.
func (v reportView) Superiority() string {
	switch percent := 100 * *v.LOS; {
	case percent > 99.9:
		return "over 99.9%"
	case percent < .1:
		return "under 0.1%"
	default:
		return fmt.Sprintf("%.1f%%", percent)
	}
}

type crossRow struct {
	Place int
	Name  string
	Cells []crossCell
}

type crossCell struct {
	tournament.Score
	Class    string
	Conceded float64
}

func (v reportView) CrossRows() []crossRow {
	rows := make([]crossRow, len(v.Standings))
	for i, scores := range v.Crosstable {
		rows[i] = crossRow{Place: i + 1, Name: v.Standings[i].Name}
		for j, score := range scores {
			class := [...]string{"behind", "level", "ahead"}[1+cmp.Compare(score.Wins, score.Losses)]
			if i == j {
				class = "self"
			}
			rows[i].Cells = append(rows[i].Cells, crossCell{score, class, v.Crosstable[j][i].Points()})
		}
	}
	return rows
}

// Ratings charts each entrant's Elo. If the colours are too few, the leaders get them.
func (v reportView) Ratings() chart {
	c := chart{Title: "Ratings over time", Unit: "Elo", Empty: "There are no ratings yet.", Whole: true}
	c.Across = axis{Name: "games played", Ticks: roundTicks(0, float64(v.Games), true), Label: rounded}
	for _, moment := range v.History {
		c.Across.Places = append(c.Across.Places, float64(moment.Games))
	}
	for i, name := range v.Settings.Entrants {
		l := line{Name: name}
		for _, moment := range v.History {
			l.Values = append(l.Values, math.Round(*cmp.Or(moment.Elo[i], new(math.NaN()))))
		}
		c.Lines = append(c.Lines, l)
	}
	if len(c.Lines) > chartColours {
		place := func(l line) int {
			return slices.IndexFunc(v.Standings, func(s tournament.Standing) bool { return s.Name == l.Name })
		}
		slices.SortFunc(c.Lines, func(a, b line) int { return place(a) - place(b) })
	}
	return c
}
