package deploy

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/testbed"
)

func read(t *testing.T, name string) string {
	t.Helper()
	data, err := os.ReadFile(name)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

func TestPromtoolAcceptsTheConfigurationAndTheRules(t *testing.T) {
	t.Parallel()
	for _, call := range []string{
		"check config --lint-fatal prometheus/prometheus.yml",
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

// composeConfig only reads files, so it needs no engine.
func composeConfig(t *testing.T, password string) (string, error) {
	t.Helper()
	cmd := exec.Command(testbed.Need(t, "docker-compose"), "-f", "compose.yaml", "config")
	cmd.Env = append(os.Environ(), "GRAFANA_PASSWORD="+password)
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestComposeNeedsAPassword(t *testing.T) {
	t.Parallel()
	if output, err := composeConfig(t, ""); err == nil || !strings.Contains(output, "choose a password") {
		t.Errorf("without a password: %v\n%s", err, output)
	}
	if output, err := composeConfig(t, "for-this-test"); err != nil || !strings.Contains(output, "ADMIN_PASSWORD: for-this-test") {
		t.Errorf("with one: %v\n%s", err, output)
	}
}

func TestOnlyTheGameIsPublishedBeyondLoopback(t *testing.T) {
	t.Parallel()
	var public []string
	for _, port := range regexp.MustCompile(`(?m)^ +- "?([\d.:]+)"?$`).FindAllStringSubmatch(read(t, "compose.yaml"), -1) {
		if !strings.HasPrefix(port[1], "127.0.0.1:") {
			public = append(public, port[1])
		}
	}
	if !slices.Equal(public, []string{"8080:8080"}) {
		t.Errorf("the public ports are %v", public)
	}
}

func TestEveryMountedPathExists(t *testing.T) {
	t.Parallel()
	mounts := regexp.MustCompile(`- (\./[^:]+):`).FindAllStringSubmatch(read(t, "compose.yaml"), -1)
	if len(mounts) == 0 {
		t.Fatal("nothing is mounted")
	}
	for _, mount := range mounts {
		if _, err := os.Stat(mount[1]); err != nil {
			t.Error(err)
		}
	}
}
