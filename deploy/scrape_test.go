package deploy

import (
	"encoding/json"
	"net/http"
	"net/url"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
)

func TestEveryPanelAndAlertHasDataFromOneServer(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	monitor := startPrometheus(t, "prometheus.yml", "tictactoe:8081", strings.TrimPrefix(site.URL, "http://"))
	queries := slices.DeleteFunc(slices.Concat(panelQueries(t), monitor.alertSelectors()), func(query string) bool {
		return strings.Contains(query, "tictactoe_cluster_")
	})
	monitor.awaitData(site.Site, site.Site, queries)
}

func TestEveryPanelAndAlertHasDataFromACluster(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	monitor := startPrometheus(t, "cluster.yml", "node1:8081", nodes[0].Addr, "node2:8081", nodes[1].Addr, "node3:8081", nodes[2].Addr)
	monitor.awaitData(nodes[0].Site, nodes[1].Site, slices.Concat(panelQueries(t), monitor.alertSelectors(), []string{
		"count(tictactoe_cluster_nodes == 3) == 3",
		"sum(tictactoe_cluster_relayed_total) > 0",
		"sum(tictactoe_connections) == 2",
	}))
}

// awaitData runs a tournament, and games between two sites, until every query has data.
func (p prometheus) awaitData(site, other *testbed.Site, queries []string) {
	t := p.t
	t.Helper()
	maker, quitter := site.Connect(site.Person("North")), other.Connect(other.Bot("quitter"))
	const tournament = `{"entrants":["random","easy"],"games":20000,"paceMs":20}`
	if got := site.Request("POST", "/v1/tournaments", tournament, maker.Header()); got.Status != http.StatusCreated {
		t.Fatal(got)
	}

	for deadline := time.Now().Add(2 * testbed.Timeout); len(queries) > 0; time.Sleep(time.Second) {
		if time.Now().After(deadline) {
			t.Fatalf("there is no data for:\n%s", strings.Join(queries, "\n"))
		}
		// A sound tournament has no errors and no forfeits to chart.
		site.Request("GET", "/v1/games/unknown", "")
		game := maker.Create(`"O":"bot:quitter"`)
		quitter.Do("join", game, "")
		quitter.Do("resign", game, `"detail":"it crashed"`)

		queries = slices.DeleteFunc(queries, p.hasData)
	}
	for query, want := range map[string]bool{
		"sum(tictactoe_tournaments) == 1":  true,
		"tictactoe_no_such_metric":         false,
		"(tictactoe_connections * 0) / 0":  false,
		`ALERTS{severity="critical"} == 1`: false,
	} {
		if p.hasData(query) != want {
			t.Errorf("%s has data: %v", query, !want)
		}
	}
}

// panelQueries fills in the variables that Grafana would.
func panelQueries(t *testing.T) (queries []string) {
	t.Helper()
	variables := grafanaVariables(20, 1800)
	files, _ := filepath.Glob("grafana/dashboards/*.json")
	if len(files) != 3 {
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

// startPrometheus runs a shipped configuration, but faster, and with each target
// replaced by the address that follows it.
func startPrometheus(t *testing.T, file string, targets ...string) prometheus {
	t.Helper()
	config := adapted(t, "prometheus/"+file, append(targets, "_interval: 5s", "_interval: 1s")...)
	if strings.Count(config, "targets:") != 1 || strings.Count(config, `"`) != len(targets) {
		t.Fatal("the configuration has a target that this test would not replace")
	}
	folder := t.TempDir()
	write(t, folder, file, config)
	write(t, folder, "alerts.yml", read(t, "prometheus/alerts.yml"))
	log := background(t, folder, "prometheus", "--config.file="+file, "--storage.tsdb.path=data", "--web.listen-address=127.0.0.1:0")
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
var selector = regexp.MustCompile(`\w+\{[^}]*\}|[\w:]+_[\w:]+\(?`)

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
