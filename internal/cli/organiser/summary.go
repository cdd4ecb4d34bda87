package organiser

import (
	"fmt"
	"io"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// maxCrosstable is as many columns as fit a terminal. The page has the rest.
const maxCrosstable = 12

// printSummary writes a report for a person to read.
func printSummary(out io.Writer, r tournament.Report) error {
	var text strings.Builder
	fmt.Fprintf(&text, "%s, %s, seed %d: %d games\n\n", r.Settings.Format, r.Settings.Variant, *r.Settings.Seed, r.Games)
	writeTable(&text, standingsOf(r))
	if len(r.Crosstable) > 2 && len(r.Crosstable) <= maxCrosstable {
		text.WriteString("\n")
		writeTable(&text, crosstableOf(r))
	}
	text.WriteString("\n" + strings.Join(remarksOn(r), "\n") + "\n")
	for line := range strings.Lines(text.String()) {
		if _, err := fmt.Fprintln(out, console.StripControls(strings.TrimRight(line, " \n"))); err != nil {
			return err
		}
	}
	return nil
}

func standingsOf(r tournament.Report) [][]string {
	rows := [][]string{{"#", "Name", "Points", "Played", "Won", "Drawn", "Lost"}}
	if !r.Settings.Open {
		rows[0] = append(rows[0], "Elo", "± 95%")
	}
	if r.Settings.Format == tournament.Swiss {
		rows[0] = append(rows[0], "Buchholz")
	}
	timed, eloFormat := r.Timed(), "%+.0f"
	if r.Scale == tournament.FromAnchor {
		eloFormat = "%.0f"
	}
	if timed {
		rows[0] = append(rows[0], "Mean ms", "Longest ms")
	}
	for _, s := range r.Standings {
		row := []string{
			strconv.Itoa(s.Rank), s.Name, fmt.Sprintf("%.1f", s.Points), strconv.Itoa(s.Played),
			strconv.Itoa(s.Wins), strconv.Itoa(s.Draws), strconv.Itoa(s.Losses),
		}
		if !r.Settings.Open {
			row = append(row, optional(eloFormat, s.Elo), optional("%.0f", s.EloError))
		}
		if r.Settings.Format == tournament.Swiss {
			row = append(row, optional("%.1f", s.Buchholz))
		}
		if timed {
			row = append(row, strconv.Itoa(s.MeanMs), strconv.Itoa(s.LongestMs))
		}
		rows = append(rows, row)
	}
	return rows
}

// crosstableOf gives each row's points against each column.
func crosstableOf(r tournament.Report) [][]string {
	rows := [][]string{{"", "Points against"}}
	for i, scores := range r.Crosstable {
		rows[0] = append(rows[0], strconv.Itoa(i+1))
		row := []string{strconv.Itoa(i + 1), r.Standings[i].Name}
		for _, score := range scores {
			cell := "·"
			if score.Played() > 0 {
				cell = fmt.Sprintf("%.1f", score.Points())
			}
			row = append(row, cell)
		}
		rows = append(rows, row)
	}
	return rows
}

func remarksOn(r tournament.Report) (remarks []string) {
	add := func(format string, args ...any) { remarks = append(remarks, fmt.Sprintf(format, args...)) }
	remarks = append(remarks, r.ScaleNote())
	alike := map[string][]string{}
	for _, s := range r.Standings {
		alike[s.EloNote] = append(alike[s.EloNote], s.Name)
	}
	for _, s := range r.Standings {
		if names := alike[s.EloNote]; s.EloNote != "" && names[0] == s.Name {
			add("%s: %s.", strings.Join(names, ", "), s.EloNote)
		}
		if s.Forfeits > 0 {
			add("%s forfeited %d of its games. The last reason: %s", s.Name, s.Forfeits, s.LastForfeit)
		}
		if s.OutByLot {
			add("%s went out by lot in round %d, after level tie-breaks.", s.Name, s.OutIn)
		}
	}
	first := r.Settings.Entrants[0]
	if r.LOS != nil {
		add("The likelihood that %s is stronger than %s is %.1f%%.", first, r.Settings.Entrants[1], 100**r.LOS)
	}
	if t := r.SPRT; t != nil {
		verdict := map[string]string{
			"":   "not decided",
			"H0": fmt.Sprintf("H0, a lead of %g for %s, is far likelier than one of %g", t.Elo0, first, t.Elo1),
			"H1": fmt.Sprintf("H1, a lead of %g for %s, is far likelier than one of %g", t.Elo1, first, t.Elo0),
		}[t.Result]
		add("SPRT, in normalized Elo: %s (LLR %.2f, bounds ±%.2f).", verdict, t.LLR, t.Upper)
	}
	if r.Settings.Clock != nil || r.Settings.Nodes > 0 {
		add("Each side has %s.", r.Settings.Allowance())
	}
	if absent := r.Absentees(); len(absent) > 0 {
		remarks = append(remarks, absenceOf(absent))
	}
	return append(remarks, r.Notes()...)
}

func absenceOf(names []string) string {
	return "Not connected, so their games are put off: " + strings.Join(names, ", ") + "."
}

// writeTable aligns the second column left, and the rest right. text/tabwriter
// cannot mix the two.
func writeTable(text *strings.Builder, rows [][]string) {
	widths := map[int]int{}
	for _, row := range rows {
		for i, cell := range row {
			widths[i] = max(widths[i], utf8.RuneCountInString(cell))
		}
	}
	widths[1] *= -1
	for _, row := range rows {
		for i, cell := range row {
			fmt.Fprintf(text, "%*s  ", widths[i], cell)
		}
		text.WriteString("\n")
	}
}

func optional(format string, number *float64) string {
	if number == nil {
		return "–"
	}
	return fmt.Sprintf(format, *number)
}
