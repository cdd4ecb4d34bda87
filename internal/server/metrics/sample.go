package metrics

import (
	"strings"
	"time"

	dto "github.com/prometheus/client_model/go"
)

// Sample is the registry at one moment. Counts are from the server's start.
type Sample struct {
	At time.Time

	Connections, Rooms, Tournaments float64
	Moves, Games, CommitFailures    float64
	MoveDuration, CommitDuration    Histogram

	Errors map[string]float64 // by code
	Bots   map[string]Bot     // by label
}

// Bot is what one bot has done.
type Bot struct {
	Wins, Draws, Losses, Forfeits float64
	Thinking                      Histogram
}

func (m *Metrics) sample() Sample {
	s := Sample{At: time.Now(), Errors: map[string]float64{}, Bots: map[string]Bot{}}
	families, _ := m.registry.Gather() // only a custom collector can fail, and there is none
	for _, family := range families {
		for _, series := range family.GetMetric() {
			s.add(strings.TrimPrefix(family.GetName(), prefix), series)
		}
	}
	return s
}

func (s *Sample) add(name string, series *dto.Metric) {
	switch level, count := series.GetGauge().GetValue(), series.GetCounter().GetValue(); name {
	case "connections":
		s.Connections = level
	case "rooms":
		s.Rooms = level
	case "tournaments":
		s.Tournaments = level
	case "moves_total":
		s.Moves = count
	case "games_total":
		s.Games = count
	case "commit_failures_total":
		s.CommitFailures = count
	case "move_duration_seconds":
		s.MoveDuration = histogramOf(series)
	case "commit_duration_seconds":
		s.CommitDuration = histogramOf(series)
	case "errors_total":
		s.Errors[labelOf(series, "code")] = count
	}
	if bot := labelOf(series, "bot"); bot != "" {
		s.Bots[bot] = s.Bots[bot].with(name, series)
	}
}

func (b Bot) with(name string, series *dto.Metric) Bot {
	switch count, result := series.GetCounter().GetValue(), labelOf(series, "result"); {
	case name == "bot_think_seconds":
		b.Thinking = histogramOf(series)
	case name == "bot_forfeits_total":
		b.Forfeits = count
	case result == win:
		b.Wins = count
	case result == draw:
		b.Draws = count
	case result == loss:
		b.Losses = count
	}
	return b
}

func labelOf(series *dto.Metric, name string) string {
	for _, label := range series.GetLabel() {
		if label.GetName() == name {
			return label.GetValue()
		}
	}
	return ""
}
