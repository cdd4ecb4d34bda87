package webclient

import (
	"fmt"
	"math"
	"slices"
	"strings"
)

// ChartColours is how many lines charts.css tells apart.
const ChartColours = 8

// Chart is lines over shared axes. The vertical one is fitted to them, and
// always includes Origin.
type Chart struct {
	Title, Unit string
	Empty       string // shown when there is nothing to draw
	Across      Axis
	Origin      float64
	Whole       bool // the values are counts, so the ticks are too
	Lines       []Line
}

// Line has a value for each place across the chart. NaN leaves a gap.
type Line struct {
	Name   string
	Values []float64
}

// Axis is a chart's horizontal one. Its labels have no sign, so it can count up or down.
type Axis struct {
	Name     string
	From, To float64
	Places   []float64 // of the lines' values
}

// A chartDrawing is a chart in percentages of its plot, so that it can take any
// size while its text keeps its own.
type chartDrawing struct {
	Chart
	Columns, Rows []tick
	Drawn         []drawnLine // with a colour and a place in the legend
	Others        []drawnLine // those for which no colour is left
	Blank         bool
}

type tick struct {
	At, Label string
	Zero      bool
}

type drawnLine struct {
	Name, Path, Latest string
}

func drawChart(c Chart) chartDrawing {
	low, high := c.extent()
	rows := roundTicks(low, high, c.Whole)
	d := chartDrawing{Chart: c, Blank: true}
	columns := roundTicks(c.Across.From, c.Across.To, true)
	x := scale(columns[0], columns[len(columns)-1])
	y := scale(rows[len(rows)-1], rows[0])
	for _, value := range columns {
		d.Columns = append(d.Columns, tick{At: fmt.Sprintf("%.1f%%", x(value)), Label: rounded(math.Abs(value))})
	}
	for _, value := range rows {
		d.Rows = append(d.Rows, tick{fmt.Sprintf("%.1f%%", y(value)), rounded(value), value == c.Origin})
	}
	for _, l := range c.Lines {
		drawn := l.draw(c.Across.Places, x, y)
		d.Drawn, d.Blank = append(d.Drawn, drawn), d.Blank && drawn.Path == ""
	}
	coloured := min(len(d.Drawn), ChartColours)
	d.Drawn, d.Others = d.Drawn[:coloured], d.Drawn[coloured:]
	return d
}

func (c Chart) extent() (low, high float64) {
	low, high = c.Origin, c.Origin
	for _, l := range c.Lines {
		for _, value := range l.Values {
			if !math.IsNaN(value) {
				low, high = min(low, value), max(high, value)
			}
		}
	}
	return low, high
}

func (l Line) draw(places []float64, x, y func(float64) float64) drawnLine {
	var path strings.Builder
	latest := math.NaN()
	for i, value := range l.Values {
		switch {
		case math.IsNaN(value):
		case math.IsNaN(latest):
			fmt.Fprintf(&path, "M%.1f %.1fh0", x(places[i]), y(value)) // a dot, if nothing follows
		default:
			fmt.Fprintf(&path, "L%.1f %.1f", x(places[i]), y(value))
		}
		latest = value
	}
	return drawnLine{l.Name, path.String(), rounded(latest)}
}

// scale maps from to 0 and to to 100.
func scale(from, to float64) func(float64) float64 {
	return func(value float64) float64 { return math.Abs(100 * (value - from) / (to - from)) }
}

// roundTicks returns two to seven round numbers, evenly spaced, that span low to high.
func roundTicks(low, high float64, whole bool) []float64 {
	if high == low {
		high++
	}
	least := (high - low) / 5
	if whole {
		least = max(least, 1)
	}
	power := math.Pow(10, math.Floor(math.Log10(least)))
	steps := []float64{power, 2 * power, 5 * power, 10 * power}
	step := steps[slices.IndexFunc(steps, func(step float64) bool { return step >= least })]
	var ticks []float64
	for i := math.Floor(low / step); i <= math.Ceil(high/step); i++ {
		ticks = append(ticks, i*step)
	}
	return ticks
}

// A scoreBar is wins, draws and losses as shares of a bar 100 long.
type scoreBar struct {
	Won, Unbeaten float64
}

// drawScore returns nil before any game.
func drawScore(wins, draws, losses int) *scoreBar {
	played := float64(wins + draws + losses)
	if played == 0 {
		return nil
	}
	return &scoreBar{math.Round(100 * float64(wins) / played), math.Round(100 * float64(wins+draws) / played)}
}
