//go:build linux

package main

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// results is the samples of each scenario on each server.
type results map[trial][]sample

type trial struct {
	scenario, server string
}

func (r results) median(t trial, figure func(sample) float64) (median float64, measured bool) {
	var figures []float64
	for _, s := range r[t] {
		figures = append(figures, figure(s))
	}
	if len(figures) == 0 {
		return 0, false
	}
	slices.Sort(figures)
	return (figures[(len(figures)-1)/2] + figures[len(figures)/2]) / 2, true
}

// table returns the medians as Markdown.
func (r results) table(scenarios []scenario, servers []string) string {
	var text strings.Builder
	fmt.Fprintf(&text, "| | %s | Our targets |\n|%s\n", strings.Join(servers, " | "), strings.Repeat(" --- |", len(servers)+2))
	for _, s := range scenarios {
		for _, row := range s.rows {
			cells := []string{row.title}
			for _, server := range servers {
				cells = append(cells, r.cell(trial{s.name, server}, row.figure))
			}
			var verdicts []string
			for _, t := range row.targets {
				verdicts = append(verdicts, r.verdict(s.name, row.figure, t))
			}
			fmt.Fprintf(&text, "| %s | %s |\n", strings.Join(cells, " | "), strings.Join(verdicts, "; "))
		}
	}
	return text.String()
}

func (r results) cell(t trial, figure func(sample) float64) string {
	switch median, measured := r.median(t, figure); {
	case !measured:
		return ""
	case median >= 100:
		return fmt.Sprintf("%.0f", median)
	default:
		return fmt.Sprintf("%.3g", median)
	}
}

func (r results) verdict(scenario string, figure func(sample) float64, t target) string {
	other := cmp.Or(t.server, "our `"+t.scenario+"`")
	own, haveOwn := r.median(trial{scenario, ours}, figure)
	theirs, haveTheirs := r.median(trial{cmp.Or(t.scenario, scenario), cmp.Or(t.server, ours)}, figure)
	outcome := map[bool]string{true: "met", false: "**missed**"}
	switch {
	case !haveOwn || !haveTheirs:
		return "not compared with " + other
	case t.better > 0:
		return fmt.Sprintf("%.2f× better than %s (at least %v×: %s)", theirs/own, other, t.better, outcome[theirs/own >= t.better])
	default:
		return fmt.Sprintf("%.2f× %s (at most %v×: %s)", own/theirs, other, t.within, outcome[own/theirs <= t.within])
	}
}
