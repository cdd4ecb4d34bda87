package deploy

import (
	"encoding/json"
	"net/http"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/testbed"
)

func TestEveryPanelAndAlertHasDataDuringATournament(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	monitor := startPrometheus(t, strings.TrimPrefix(site.URL, "http://"))
	maker, quitter := site.Connect(site.Person("North")), site.Connect(site.Bot("quitter"))
	const tournament = `{"entrants":["random","easy"],"games":20000,"paceMs":20}`
	if got := site.Request("POST", "/v1/tournaments", tournament, maker.Header()); got.Status != http.StatusCreated {
		t.Fatal(got)
	}

	queries := slices.Concat(panelQueries(t), monitor.alertSelectors())
	for deadline := time.Now().Add(2 * testbed.Patience); len(queries) > 0; time.Sleep(time.Second) {
		if time.Now().After(deadline) {
			t.Fatalf("there is no data for:\n%s", strings.Join(queries, "\n"))
		}
		// A sound tournament has no errors and no forfeits to chart.
		site.Request("GET", "/v1/games/unknown", "")
		game := maker.Create(`"O":"bot:quitter"`)
		quitter.Do("join", game, "")
		quitter.Do("resign", game, `"detail":"it crashed"`)

		queries = slices.DeleteFunc(queries, monitor.hasData)
	}
	for query, want := range map[string]bool{
		"tictactoe_tournaments == 1":       true,
		"tictactoe_no_such_metric":         false,
		"(tictactoe_connections * 0) / 0":  false,
		`ALERTS{severity="critical"} == 1`: false,
	} {
		if monitor.hasData(query) != want {
			t.Errorf("%s has data: %v", query, !want)
		}
	}
}

// panelQueries fills in the variables that Grafana would.
func panelQueries(t *testing.T) (queries []string) {
	t.Helper()
	variables := strings.NewReplacer("$__rate_interval", "20s", "$__range", "30m")
	files, _ := filepath.Glob("grafana/dashboards/*.json")
	if len(files) != 2 {
		t.Fatalf("the dashboards are %v", files)
	}
	for _, file := range files {
		var dashboard struct {
			Panels []struct {
				Title      string
				Datasource struct{ UID string }
				Targets    []struct{ Expr string }
			}
		}
		if err := json.Unmarshal([]byte(read(t, file)), &dashboard); err != nil || len(dashboard.Panels) == 0 {
			t.Fatalf("%s has no panels (%v)", file, err)
		}
		for _, panel := range dashboard.Panels {
			provisioned := strings.Contains(read(t, "grafana/provisioning/datasources/prometheus.yml"), "uid: "+panel.Datasource.UID+"\n")
			if !provisioned || len(panel.Targets) == 0 {
				t.Errorf("%q in %s asks nothing of Prometheus", panel.Title, file)
			}
			for _, target := range panel.Targets {
				queries = append(queries, variables.Replace(target.Expr))
			}
		}
	}
	return queries
}

type prometheus struct {
	t   *testing.T
	url string
}

// startPrometheus runs the shipped configuration, but faster and against target.
func startPrometheus(t *testing.T, target string) prometheus {
	t.Helper()
	program, folder := testbed.Need(t, "prometheus"), t.TempDir()
	config := read(t, "prometheus/prometheus.yml")
	if strings.Count(config, "targets:") != 1 || !strings.Contains(config, `["tictactoe:8081"]`) {
		t.Fatal("the configuration has a target that this test would not replace")
	}
	for name, content := range map[string]string{
		"prometheus.yml": strings.NewReplacer("tictactoe:8081", target, "_interval: 5s", "_interval: 1s").Replace(config),
		"alerts.yml":     read(t, "prometheus/alerts.yml"),
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(content), 0o600); err != nil {
			t.Fatal(err)
		}
	}

	var log testbed.Buffer
	cmd := exec.CommandContext(t.Context(), program,
		"--config.file=prometheus.yml", "--storage.tsdb.path=data", "--web.listen-address=127.0.0.1:0")
	cmd.Dir, cmd.Stderr = folder, &log
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() {
		_ = cmd.Wait() // The test's context has killed it.
		if t.Failed() {
			t.Logf("Prometheus logged:\n%s", log.String())
		}
	})
	listening := regexp.MustCompile(`"Listening on".* address=(127\.0\.0\.1:\d+)`)
	testbed.Eventually(t, "Prometheus is ready", func() bool {
		return listening.MatchString(log.String()) && strings.Contains(log.String(), "Server is ready")
	})
	return prometheus{t, "http://" + listening.FindStringSubmatch(log.String())[1]}
}

func (p prometheus) get(path string, data any) {
	p.t.Helper()
	response, err := http.Get(p.url + "/api/v1/" + path)
	if err != nil {
		p.t.Fatal(err)
	}
	defer response.Body.Close()
	body := struct {
		Error string
		Data  any
	}{Data: data}
	if err := json.NewDecoder(response.Body).Decode(&body); err != nil || response.StatusCode != http.StatusOK {
		p.t.Fatalf("%s: %s %s (%v)", path, response.Status, body.Error, err)
	}
}

// hasData reports whether a query gives a number that could be drawn.
func (p prometheus) hasData(query string) bool {
	p.t.Helper()
	type series struct{ Value [2]any }
	var data struct{ Result []series }
	p.get("query?query="+url.QueryEscape(query), &data)
	return slices.ContainsFunc(data.Result, func(s series) bool { return s.Value[1] != "NaN" && s.Value[1] != "+Inf" })
}

// selector is a metric's name, which has an underscore or labels, and is not called.
var selector = regexp.MustCompile(`\w+\{[^}]*\}|\w+_\w+\(?`)

// alertSelectors returns the series that the loaded alerts read.
func (p prometheus) alertSelectors() (selectors []string) {
	p.t.Helper()
	var data struct {
		Groups []struct {
			Rules []struct{ Name, Query string }
		}
	}
	if p.get("rules", &data); len(data.Groups) == 0 {
		p.t.Fatal("Prometheus loaded no alerts")
	}
	for _, group := range data.Groups {
		for _, rule := range group.Rules {
			found := slices.DeleteFunc(selector.FindAllString(rule.Query, -1), func(s string) bool { return strings.HasSuffix(s, "(") })
			if len(found) == 0 {
				p.t.Errorf("%s reads no metric", rule.Name)
			}
			selectors = append(selectors, found...)
		}
	}
	return selectors
}
