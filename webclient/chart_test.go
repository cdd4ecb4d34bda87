package webclient

import (
	"fmt"
	"math"
	"testing"
)

func TestTicksAreRoundAndSpanTheValues(t *testing.T) {
	for _, test := range []struct {
		low, high float64
		whole     bool
		want      string
	}{
		{0, 0, true, "[0 1]"},
		{0, 2, true, "[0 1 2]"},
		{0, .27, false, "[0 0.1 0.2 0.3]"},
		{-130, 191, true, "[−200 −100 0 100 200]"},
		{0, 48_000, false, "[0 10,000 20,000 30,000 40,000 50,000]"},
	} {
		var labels []string
		for _, tick := range roundTicks(test.low, test.high, test.whole) {
			labels = append(labels, rounded(tick))
		}
		if got := fmt.Sprint(labels); got != test.want {
			t.Errorf("%v to %v has the ticks %s, want %s", test.low, test.high, got, test.want)
		}
	}
}

func TestALineIsScaledAndBreaksWhereItHasNoValue(t *testing.T) {
	drawing := drawChart(Chart{
		Across: Axis{To: 4, Places: []float64{0, 1, 2, 3}},
		Lines:  []Line{{"easy", []float64{-10, 0, math.NaN(), 10}}},
	})
	if got, want := drawing.Drawn[0], (drawnLine{"easy", "M0.0 100.0h0L25.0 50.0M75.0 0.0h0", "10"}); got != want {
		t.Errorf("the line is %+v, want %+v", got, want)
	}
}

func TestAChartWithAnOriginLeavesOutZero(t *testing.T) {
	rows := drawChart(Chart{Origin: 1500, Across: Axis{To: 1, Places: []float64{1}}, Lines: []Line{{"easy", []float64{1600}}}}).Rows
	if rows[0].Label != "1,500" || !rows[0].Zero || rows[len(rows)-1].Label != "1,600" {
		t.Errorf("the ticks are %+v", rows)
	}
}

func TestNumbersAreWrittenForPeople(t *testing.T) {
	got := fmt.Sprint([]string{halves(.5), halves(1200.5), halves(3), signed(-.2), signed(190.6), signed(-1000), rounded(.012345)})
	if want := "[½ 1,200½ 3 0 +191 −1,000 0.0123]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}
