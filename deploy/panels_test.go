package deploy

import (
	"encoding/json"
	"fmt"
	"os/exec"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// botSeries begins a test for promtool. The bot "new" has all its results in its
// first sample. The bot "old" played long ago, and missed the scrape of minute 10.
const botSeries = `
tests:
  - interval: 1m
    input_series:
      - {series: 'tictactoe_bot_games_total{bot="new", result="win"}', values: _x15 6x5}
      - {series: 'tictactoe_bot_games_total{bot="new", result="draw"}', values: _x15 12x5}
      - {series: 'tictactoe_bot_games_total{bot="new", result="loss"}', values: _x15 30x5}
      - {series: 'tictactoe_bot_forfeits_total{bot="new"}', values: _x15 24x5}
      - {series: 'tictactoe_bot_games_total{bot="old", result="win"}', values: 9x9 stale 9x9}
      - {series: 'tictactoe_bot_games_total{bot="old", result="draw"}', values: 9x9 stale 9x9}
      - {series: 'tictactoe_bot_games_total{bot="old", result="loss"}', values: 9x9 stale 9x9}
      - {series: 'tictactoe_bot_forfeits_total{bot="old"}', values: 9x9 stale 9x9}
    promql_expr_test:
`

func TestPanelsCountTheResultsInABotsFirstSample(t *testing.T) {
	t.Parallel()
	var dashboard struct {
		Panels []struct {
			Title   string
			Targets []struct{ Expr string }
		}
	}
	if err := json.Unmarshal([]byte(read(t, "grafana/dashboards/bots.json")), &dashboard); err != nil {
		t.Fatal(err)
	}
	queries := map[string]string{}
	for _, panel := range dashboard.Panels {
		queries[panel.Title] = grafanaVariables(600, 600).Replace(panel.Targets[0].Expr)
	}
	cases := botSeries
	for title, want := range map[string]float64{
		"Bots that played": 1, "Forfeits": 24,
		"Share of the possible points": 0.25, "Share of the possible points, over time": 0.25,
		"Wins a second": 0.01, "Draws a second": 0.02, "Losses a second": 0.05, "Forfeits a second": 0.04,
	} {
		query := fmt.Sprintf("abs(sum(%s) - %v) < bool 1e-9", queries[title], want)
		cases += fmt.Sprintf("      - {expr: %q, eval_time: 20m, exp_samples: [{value: 1}]}\n", query)
	}
	folder := t.TempDir()
	write(t, folder, "panels.yml", cases)
	cmd := exec.Command(testbed.Need(t, "promtool"), "test", "rules", "panels.yml")
	cmd.Dir = folder
	if output, err := cmd.CombinedOutput(); err != nil {
		t.Errorf("%v\n%s", err, output)
	}
}

// grafanaVariables fills in a query as Grafana would.
func grafanaVariables(rateSeconds, rangeSeconds int) *strings.Replacer {
	return strings.NewReplacer(
		"$__rate_interval_ms", fmt.Sprint(1000*rateSeconds),
		"$__rate_interval", fmt.Sprintf("%ds", rateSeconds),
		"$__range", fmt.Sprintf("%ds", rangeSeconds))
}
