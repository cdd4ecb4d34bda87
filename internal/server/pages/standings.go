package pages

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/webclient"
)

// entrantsOf returns a tournament's entrants, in the order of seeding.
func entrantsOf(settings tournament.Settings) []webclient.Entrant {
	entrants := make([]webclient.Entrant, len(settings.Entrants))
	for i, name := range settings.Entrants {
		entrants[i] = webclient.Entrant{Seed: i + 1, Name: name}
		if settings.Open {
			entrants[i].Player, entrants[i].Bot = settings.Roster[i].Player.ID, settings.Roster[i].Player.Bot
		}
	}
	return entrants
}

func entrantsByName(settings tournament.Settings) map[string]webclient.Entrant {
	named := make(map[string]webclient.Entrant, len(settings.Entrants))
	for _, entrant := range entrantsOf(settings) {
		named[entrant.Name] = entrant
	}
	return named
}

// standingsOf puts the gist of a caveat where an Elo is missing, and the whole below.
func standingsOf(report tournament.Report) (table webclient.Standings) {
	table.Scale, table.Anchored = report.ScaleNote(), report.Scale == tournament.FromAnchor
	table.HasElo, table.HasTimes = !report.Settings.Open, !report.Settings.Open && report.Timed()
	entrants := entrantsByName(report.Settings)
	for _, s := range report.Standings {
		row := rowOf(report, s)
		row.Entrant = entrants[s.Name]
		if s.Elo == nil {
			row.Words = s.Caveat(report.Settings).Gist
		}
		if s.EloNote != row.Words {
			row.Sign = footnoteSign(&table, s.EloNote)
		}
		table.Rows = append(table.Rows, row)
		table.HasForfeits = table.HasForfeits || row.Forfeits > 0
		table.HasBuchholz = table.HasBuchholz || s.Buchholz != nil
	}
	return table
}

// rowOf leaves out the entrant, and the caveat on its Elo.
func rowOf(report tournament.Report, s tournament.Standing) webclient.Standing {
	row := webclient.Standing{
		Score: webclient.Score(s.Score), Rank: s.Rank, Points: s.Points, Elo: s.Elo, EloError: s.EloError,
		Byes: s.Byes, Buchholz: s.Buchholz, OutIn: s.OutIn, OutByLot: s.OutByLot, MeanMs: s.MeanMs, LongestMs: s.LongestMs,
		Withdrawn: s.Removed, Paused: s.Paused, Doubled: report.Settings.Format == tournament.Arena && s.OnStreak() && report.Status != tournament.Finished,
	}
	if !report.Settings.Open {
		row.Forfeits, row.LastForfeit, row.Withdrawn = s.Forfeits, s.LastForfeit, report.HasWithdrawn(s.Name)
	}
	return row
}

// maxOnAStep is how many of those who share a place the podium names.
const maxOnAStep = 3

// podiumOf returns the first three places. One that is shared leaves out the next.
func podiumOf(rows []webclient.Standing) (steps []webclient.Step) {
	for _, row := range rows {
		if row.Rank > 3 {
			break
		}
		if len(steps) == 0 || steps[len(steps)-1].Place != row.Rank {
			steps = append(steps, webclient.Step{Place: row.Rank, Points: row.Points})
		}
		step := &steps[len(steps)-1]
		if len(step.Entrants) < maxOnAStep {
			step.Entrants = append(step.Entrants, row.Entrant)
		} else {
			step.More++
		}
	}
	return steps
}

// footnoteSign adds a footnote unless the table has it, and returns its sign.
func footnoteSign(t *webclient.Standings, text string) (sign string) {
	if i := slices.IndexFunc(t.Footnotes, func(f webclient.Footnote) bool { return f.Text == text }); i >= 0 {
		return t.Footnotes[i].Sign
	}
	n := len(t.Footnotes)
	sign = strings.Repeat(string(rune('a'+n%26)), 1+n/26)
	t.Footnotes = append(t.Footnotes, webclient.Footnote{Sign: sign, Text: text})
	return sign
}

// verdictOf returns nil unless there are two entrants, and they have played.
func verdictOf(report tournament.Report) *webclient.Verdict {
	if report.LOS == nil || report.Games == 0 {
		return nil
	}
	return &webclient.Verdict{First: report.Settings.Entrants[0], LOS: *report.LOS, SPRT: (*webclient.SPRT)(report.SPRT)}
}

func crosstableOf(report tournament.Report) []webclient.CrossRow {
	rows, entrants := make([]webclient.CrossRow, len(report.Crosstable)), entrantsByName(report.Settings)
	for i, scores := range report.Crosstable {
		rows[i] = webclient.CrossRow{Entrant: entrants[report.Standings[i].Name], Place: i + 1}
		for j, score := range scores {
			class := [...]string{"behind", "level", "ahead"}[1+cmp.Compare(score.Wins, score.Losses)]
			if i == j {
				class = "self"
			}
			rows[i].Cells = append(rows[i].Cells, webclient.CrossCell{
				Score: webclient.Score(score), Class: class, Points: score.Points(), Conceded: report.Crosstable[j][i].Points(),
				Games: fmt.Sprintf("?of=%d&against=%d", rows[i].Seed, entrants[report.Standings[j].Name].Seed),
			})
		}
	}
	return rows
}

// ratingsChart shows each entrant's Elo. If the colours are too few, the leaders get them.
func ratingsChart(report tournament.Report) webclient.Chart {
	c := webclient.Chart{Title: "Ratings over time", Unit: "Elo", Empty: "There are no ratings yet.", Whole: true}
	c.Across = webclient.Axis{Name: "games played", To: float64(report.Games)}
	if report.Scale == tournament.FromAnchor && report.Settings.Anchor != nil {
		c.Origin = report.Settings.Anchor.Elo
	}
	for _, moment := range report.History {
		c.Across.Places = append(c.Across.Places, float64(moment.Games))
	}
	for i, name := range report.Settings.Entrants {
		l := webclient.Line{Name: name}
		for _, moment := range report.History {
			l.Values = append(l.Values, math.Round(*cmp.Or(moment.Elo[i], new(math.NaN()))))
		}
		c.Lines = append(c.Lines, l)
	}
	if len(c.Lines) > webclient.ChartColours {
		place := func(l webclient.Line) int {
			return slices.IndexFunc(report.Standings, func(s tournament.Standing) bool { return s.Name == l.Name })
		}
		slices.SortFunc(c.Lines, func(a, b webclient.Line) int { return place(a) - place(b) })
	}
	return c
}
