package pages

import (
	"cmp"
	"maps"
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/metrics"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	// smoothing is the least time that a rate or a latency looks back.
	smoothing = 10 * time.Second

	// playingFor is how long after its last move a bot still counts as playing.
	playingFor = 30 * time.Second
)

// dashboardSpan is a span of time that the dashboard offers.
type dashboardSpan struct {
	metrics.Span
	param, name string
	refresh     time.Duration
	unit        time.Duration // of the horizontal axis
	axis        string
}

var dashboardSpans = []dashboardSpan{
	{metrics.FiveMinutes, "", "5 minutes", metrics.SampleEvery, time.Minute, "minutes ago"},
	{metrics.Hour, "hour", "An hour", 10 * time.Second, time.Minute, "minutes ago"},
	{metrics.Day, "day", "A day", 30 * time.Second, time.Hour, "hours ago"},
}

func (s *server) dashboardPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	var t timeline
	var links []webclient.Filter
	for _, span := range dashboardSpans {
		current := span.param == r.URL.Query().Get("span")
		links = append(links, webclient.Filter{Name: span.name, Query: withParam(nil, "span", span.param), Current: current})
		if current {
			t = timeline{span, s.Metrics.History(span.Span)}
		}
	}
	if t.span == (dashboardSpan{}) {
		return nil, errBadLink
	}
	if len(t.samples) == 0 {
		t.samples = []metrics.Sample{{}}
	}
	key := share.Key{Name: "dashboard " + t.span.param, Version: t.latest().At.UnixNano(), MaxAge: metrics.SampleEvery}
	frame := func(site webclient.Site) webclient.Page { return webclient.Dashboard{Site: site, Spans: links} }
	return s.withLivePart(r.Context(), site, key, func(site webclient.Site) (*livePart, error) {
		return s.renderLivePart(r.Context(), func() (webclient.Page, frameFunc, error) { return dashboardOf(site, t), frame, nil })
	})
}

func dashboardOf(site webclient.Site, t timeline) webclient.Dashboard {
	return webclient.Dashboard{
		Site: site, EveryMs: t.span.refresh.Milliseconds(), Server: t.serverCharts(), BotCharts: t.botCharts(), Bots: t.botRows(),
	}
}

type timeline struct {
	span    dashboardSpan
	samples []metrics.Sample // at least one
}

type reading func(metrics.Sample) float64

func (t timeline) latest() metrics.Sample { return t.samples[len(t.samples)-1] }

func (t timeline) serverCharts() []webclient.Chart {
	moves := func(s metrics.Sample) metrics.Histogram { return s.MoveDuration }
	commits := func(s metrics.Sample) metrics.Histogram { return s.CommitDuration }
	return []webclient.Chart{
		t.counts("Connections", "open at once", t.level("WebSockets", func(s metrics.Sample) float64 { return s.Connections })),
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

func (t timeline) errorLines() (lines []webclient.Line) {
	add := func(name string, count reading) {
		if count(t.latest()) > count(t.samples[0]) {
			lines = append(lines, t.rate(name, count))
		}
	}
	add("failed commits", func(s metrics.Sample) float64 { return s.CommitFailures })
	for _, code := range slices.Sorted(maps.Keys(t.latest().Errors)) {
		add(code, func(s metrics.Sample) float64 { return s.Errors[code] })
	}
	return lines
}

// activeBots returns those that played in the span. The first, which get the colours,
// are those that played last. They are in the order of their names, so that the colours
// change only when those bots do.
func (t timeline) activeBots() []string {
	idle := map[string]time.Duration{}
	for name, bot := range t.latest().Bots {
		caughtUp := slices.IndexFunc(t.samples, func(s metrics.Sample) bool { return activity(s.Bots[name]) == activity(bot) })
		if caughtUp > 0 {
			idle[name] = max(playingFor, t.latest().At.Sub(t.samples[caughtUp].At))
		}
	}
	names := slices.SortedFunc(maps.Keys(idle), func(a, b string) int { return cmp.Or(cmp.Compare(idle[a], idle[b]), cmp.Compare(a, b)) })
	slices.Sort(names[:min(len(names), webclient.ChartColours)])
	return names
}

func (t timeline) botCharts() []webclient.Chart {
	var scores, thinking []webclient.Line
	for _, name := range t.activeBots() {
		scores = append(scores, t.level(name, func(s metrics.Sample) float64 { return percentWon(s.Bots[name]) }))
		thinking = append(thinking, t.change(name, func(before, after metrics.Sample) float64 {
			return 1000 * after.Bots[name].Thinking.Since(before.Bots[name].Thinking).Mean()
		}))
	}
	return []webclient.Chart{
		t.chart("Results", "% of the possible points", "No bot finished a game in this time.", scores...),
		t.chart("Thinking time", "mean milliseconds a move", "No bot moved in this time.", thinking...),
	}
}

// percentWon returns the percentage of the possible points, or NaN before any game.
func percentWon(bot metrics.Bot) float64 {
	return 100 * (bot.Wins + bot.Draws/2) / (bot.Wins + bot.Draws + bot.Losses)
}

func activity(bot metrics.Bot) float64 {
	return bot.Thinking.Count + bot.Wins + bot.Draws + bot.Losses
}

// botRows lists those that have played, the most successful first.
func (t timeline) botRows() (rows []webclient.BotRow) {
	for name, bot := range t.latest().Bots {
		if activity(bot) > 0 {
			rows = append(rows, webclient.BotRow{
				Name: name, Score: webclient.Score{Wins: int(bot.Wins), Draws: int(bot.Draws), Losses: int(bot.Losses)},
				Forfeits: int(bot.Forfeits), MeanMs: 1000 * bot.Thinking.Mean(),
			})
		}
	}
	slices.SortFunc(rows, func(a, b webclient.BotRow) int {
		return cmp.Or(cmp.Compare(percentWon(t.latest().Bots[b.Name]), percentWon(t.latest().Bots[a.Name])), cmp.Compare(a.Name, b.Name))
	})
	return rows
}

func (t timeline) chart(title, unit, empty string, lines ...webclient.Line) webclient.Chart {
	across := webclient.Axis{Name: t.span.axis, From: -float64(t.span.Length / t.span.unit)}
	for _, sample := range t.samples {
		across.Places = append(across.Places, float64(sample.At.Sub(t.latest().At))/float64(t.span.unit))
	}
	return webclient.Chart{Title: title, Unit: unit, Empty: empty, Across: across, Lines: lines}
}

func (t timeline) counts(title, unit string, lines ...webclient.Line) webclient.Chart {
	c := t.chart(title, unit, "", lines...)
	c.Whole = true
	return c
}

// change compares each sample with one a little before it.
func (t timeline) change(name string, between func(before, after metrics.Sample) float64) webclient.Line {
	l := webclient.Line{Name: name, Values: make([]float64, len(t.samples))}
	before := 0
	for i, sample := range t.samples {
		for before < i && sample.At.Sub(t.samples[before+1].At) >= max(smoothing, t.span.Every) {
			before++
		}
		l.Values[i] = between(t.samples[before], sample)
	}
	return l
}

func (t timeline) level(name string, read reading) webclient.Line {
	return t.change(name, func(_, now metrics.Sample) float64 { return read(now) })
}

func (t timeline) rate(name string, count reading) webclient.Line {
	return t.change(name, func(before, after metrics.Sample) float64 {
		return (count(after) - count(before)) / after.At.Sub(before.At).Seconds()
	})
}

func (t timeline) quantile(name string, q float64, read func(metrics.Sample) metrics.Histogram) webclient.Line {
	return t.change(name, func(before, after metrics.Sample) float64 {
		return 1000 * read(after).Since(read(before)).Quantile(q)
	})
}
