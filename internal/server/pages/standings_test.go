package pages

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/rules"
)

func TestASweepIsChartedFromItsAnchorAndHasItsTimes(t *testing.T) {
	settings, err := tournament.Settings{Entrants: []string{"north", "south"}, Anchor: &tournament.Anchor{Name: "south", Elo: 1500}}.Completed()
	if err != nil {
		t.Fatal(err)
	}
	table := tournament.NewTable(settings)
	table.Count(tournament.Outcome{Slot: tournament.Slot{Number: 1, X: 0, O: 1}, Winner: rules.X, TimesMs: []int{100, 5, 1900}})
	report := tournament.Report{Settings: settings, Results: table.Results()}

	if chart := ratingsChart(report); chart.Origin != 1500 || chart.Lines[0].Values[0] != 1691 {
		t.Errorf("the chart is %+v", chart)
	}
	if got := standingsOf(report); !got.Anchored || !got.HasTimes || got.Rows[0].MeanMs != 1000 || got.Rows[0].LongestMs != 1900 {
		t.Errorf("the standings are %+v", got)
	}
}
