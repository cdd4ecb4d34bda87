package deploy

import (
	"os/exec"
	"regexp"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestPromtoolAcceptsTheConfigurationAndTheRules(t *testing.T) {
	t.Parallel()
	for _, call := range []string{
		"check config --lint-fatal prometheus/prometheus.yml prometheus/cluster.yml",
		"check rules --lint-fatal prometheus/alerts.yml",
		"test rules testdata/alerts.yml",
	} {
		if output, err := exec.Command(testbed.Need(t, "promtool"), strings.Fields(call)...).CombinedOutput(); err != nil {
			t.Errorf("promtool %s: %v\n%s", call, err, output)
		}
	}
	for _, alert := range regexp.MustCompile(`alert: (\w+)`).FindAllStringSubmatch(read(t, "prometheus/alerts.yml"), -1) {
		if !strings.Contains(read(t, "testdata/alerts.yml"), "alertname: "+alert[1]) {
			t.Errorf("%s has no test", alert[1])
		}
	}
}

func TestEveryVariableIsASettingOfTheServer(t *testing.T) {
	t.Parallel()
	help, err := exec.Command(testbed.Binary(t), "serve", "--help").Output()
	if err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{
		"compose.yaml", "cluster/compose.yaml", "kubernetes/deployment.yaml", "debian/tictactoe.env", "../docs/operating.md",
	} {
		variables := regexp.MustCompile(`TICTACTOE_\w+`).FindAllString(read(t, file), -1)
		if len(variables) == 0 {
			t.Errorf("%s sets nothing", file)
		}
		for _, variable := range variables {
			if !strings.Contains(string(help), "($"+variable+")") {
				t.Errorf("%s names %s, which serve does not read", file, variable)
			}
		}
	}
}
