package webclient

import (
	"cmp"
	"html/template"
	"maps"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/metrics"
)

// smoothing is how many samples back a rate or a latency looks.
const smoothing = int(10 * time.Second / metrics.SampleEvery)

// Dashboard charts the last minutes of a server's metrics.
type Dashboard struct {
	Site
	History []metrics.Sample
}

type dashboardView struct {
	Site
	EveryMs           int64
	Server, BotCharts []chart
	Bots              []botRow
}

type botRow struct {
	Name                          string
	Wins, Draws, Losses, Forfeits int
	share                         float64
	MeanMs                        string
}

func (d Dashboard) view() (*template.Template, any) {
	t := timeline(d.History)
	if len(t) == 0 {
		t = timeline{{}}
	}
	return dashboardTemplate, dashboardView{d.Site, metrics.SampleEvery.Milliseconds(), t.serverCharts(), t.botCharts(), t.botRows()}
}

// A timeline is at least one sample.
type timeline []metrics.Sample

type reading func(metrics.Sample) float64

func (t timeline) latest() metrics.Sample { return t[len(t)-1] }

func (t timeline) serverCharts() []chart {
	moves := func(s metrics.Sample) metrics.Histogram { return s.MoveDuration }
	commits := func(s metrics.Sample) metrics.Histogram { return s.CommitDuration }
	return []chart{
		t.counts("Connections", "open now", t.level("WebSockets", func(s metrics.Sample) float64 { return s.Connections })),
		t.counts("Games", "under way",
			t.level("games awake", func(s metrics.Sample) float64 { return s.Rooms }),
			t.level("tournaments", func(s metrics.Sample) float64 { return s.Tournaments })),
		t.chart("Play", "a second", "Measuring…",
			t.rate("moves", func(s metrics.Sample) float64 { return s.Moves }),
			t.rate("games ended", func(s metrics.Sample) float64 { return s.Games })),
		t.chart("Latency of a move", "milliseconds", "No moves in this time.",
			t.quantile("median", .5, moves), t.quantile("99th percentile", .99, moves)),
		t.chart("Latency of the disk", "milliseconds a commit", "Nothing was saved in this time.",
			t.quantile("median", .5, commits), t.quantile("99th percentile", .99, commits)),
		t.chart("Errors", "a second", "No errors in this time.", t.errorLines()...),
	}
}

func (t timeline) errorLines() (lines []line) {
	add := func(name string, count reading) {
		if count(t.latest()) > count(t[0]) {
			lines = append(lines, t.rate(name, count))
		}
	}
	add("failed commits", func(s metrics.Sample) float64 { return s.CommitFailures })
	for _, code := range slices.Sorted(maps.Keys(t.latest().Errors)) {
		add(code, func(s metrics.Sample) float64 { return s.Errors[code] })
	}
	return lines
}

// botCharts keeps the bots in the order of their names, so that each keeps its colour.
func (t timeline) botCharts() []chart {
	var scores, thinking []line
	for _, name := range slices.Sorted(maps.Keys(t.latest().Bots)) {
		if activity(t.latest().Bots[name]) == activity(t[0].Bots[name]) {
			continue
		}
		scores = append(scores, t.level(name, func(s metrics.Sample) float64 { return share(s.Bots[name]) }))
		thinking = append(thinking, t.change(name, func(before, after metrics.Sample) float64 {
			return 1000 * after.Bots[name].Thinking.Since(before.Bots[name].Thinking).Mean()
		}))
	}
	return []chart{
		t.chart("Results", "% of the possible points", "No bot finished a game in this time.", scores...),
		t.chart("Thinking time", "mean milliseconds a move", "No bot moved in this time.", thinking...),
	}
}

// share returns the percentage of the possible points, or NaN before any game.
func share(bot metrics.Bot) float64 {
	return 100 * (bot.Wins + bot.Draws/2) / (bot.Wins + bot.Draws + bot.Losses)
}

func activity(bot metrics.Bot) float64 {
	return bot.Thinking.Count + bot.Wins + bot.Draws + bot.Losses
}

// botRows lists those that have played, the most successful first.
func (t timeline) botRows() (rows []botRow) {
	for name, bot := range t.latest().Bots {
		if activity(bot) > 0 {
			rows = append(rows, botRow{
				name, int(bot.Wins), int(bot.Draws), int(bot.Losses), int(bot.Forfeits), share(bot), rounded(1000 * bot.Thinking.Mean()),
			})
		}
	}
	slices.SortFunc(rows, func(a, b botRow) int {
		return cmp.Or(cmp.Compare(b.share, a.share), cmp.Compare(a.Name, b.Name))
	})
	return rows
}

func (t timeline) chart(title, unit, empty string, lines ...line) chart {
	across := axis{
		Name:  "minutes ago",
		Ticks: roundTicks(-metrics.KeptFor.Minutes(), 0, true),
		Label: func(minutes float64) string { return rounded(-minutes) },
	}
	for _, sample := range t {
		across.Places = append(across.Places, sample.At.Sub(t.latest().At).Minutes())
	}
	return chart{Title: title, Unit: unit, Empty: empty, Across: across, Lines: lines}
}

func (t timeline) counts(title, unit string, lines ...line) chart {
	c := t.chart(title, unit, "", lines...)
	c.Whole = true
	return c
}

// change compares each sample with one a little before it.
func (t timeline) change(name string, between func(before, after metrics.Sample) float64) line {
	l := line{name, make([]float64, len(t))}
	for i, sample := range t {
		l.Values[i] = between(t[max(0, i-smoothing)], sample)
	}
	return l
}

func (t timeline) level(name string, read reading) line {
	return t.change(name, func(_, now metrics.Sample) float64 { return read(now) })
}

func (t timeline) rate(name string, count reading) line {
	return t.change(name, func(before, after metrics.Sample) float64 {
		return (count(after) - count(before)) / after.At.Sub(before.At).Seconds()
	})
}

func (t timeline) quantile(name string, q float64, read func(metrics.Sample) metrics.Histogram) line {
	return t.change(name, func(before, after metrics.Sample) float64 {
		return 1000 * read(after).Since(read(before)).Quantile(q)
	})
}
