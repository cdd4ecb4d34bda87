package deploy

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// passwords is the variables that each compose file needs.
var passwords = map[string][]string{
	"compose.yaml":         {"GRAFANA_PASSWORD"},
	"cluster/compose.yaml": {"GRAFANA_PASSWORD", "POSTGRES_PASSWORD", "NATS_PASSWORD"},
}

// composeConfig sets all passwords but one. It only reads files, so it needs no engine.
func composeConfig(t *testing.T, file, without string) (string, error) {
	t.Helper()
	cmd := exec.Command(testbed.Need(t, "docker-compose"), "-f", file, "config")
	cmd.Env = os.Environ()
	for _, name := range passwords[file] {
		cmd.Env = append(cmd.Env, name+"=my-"+name)
	}
	if without != "" {
		cmd.Env = append(cmd.Env, without+"=")
	}
	output, err := cmd.CombinedOutput()
	return string(output), err
}

func TestComposeNeedsEachPassword(t *testing.T) {
	t.Parallel()
	for file, names := range passwords {
		config, err := composeConfig(t, file, "")
		for _, name := range names {
			if err != nil || !strings.Contains(config, "_PASSWORD: my-"+name) && !strings.Contains(config, ":my-"+name+"@") {
				t.Errorf("%s with %s: %v\n%s", file, name, err, config)
			}
			if output, err := composeConfig(t, file, name); err == nil || !strings.Contains(output, "choose a password") {
				t.Errorf("%s without %s: %v\n%s", file, name, err, output)
			}
		}
	}
}

func TestTheProxyAndPrometheusKnowEveryNode(t *testing.T) {
	t.Parallel()
	var compose struct {
		Services map[string]struct {
			Environment any
			Networks    map[string]map[string]string
		}
	}
	if err := yaml.Unmarshal([]byte(read(t, "cluster/compose.yaml")), &compose); err != nil {
		t.Fatal(err)
	}
	addressOf := func(service string) string { return compose.Services[service].Networks["default"]["ipv4_address"] }
	for _, node := range []string{"node1", "node2", "node3"} {
		if !strings.Contains(read(t, "cluster/nginx.conf"), "server "+addressOf(node)+":8080 ") {
			t.Errorf("the proxy does not know %s", node)
		}
		if !strings.Contains(read(t, "prometheus/cluster.yml"), `"`+node+`:8081"`) {
			t.Errorf("Prometheus does not know %s", node)
		}
		settings, _ := compose.Services[node].Environment.([]any)
		if !slices.Contains(settings, any("TICTACTOE_TRUSTED_PROXY="+addressOf("proxy"))) {
			t.Errorf("%s does not trust the proxy", node)
		}
	}
}

func TestOnlyTheGameIsPublishedBeyondLoopback(t *testing.T) {
	t.Parallel()
	for file := range passwords {
		var public []string
		for _, port := range regexp.MustCompile(`(?m)^ +- "?([\d.:]+)"?$`).FindAllStringSubmatch(read(t, file), -1) {
			if !strings.HasPrefix(port[1], "127.0.0.1:") {
				public = append(public, port[1])
			}
		}
		if !slices.Equal(public, []string{"8080:8080"}) {
			t.Errorf("the public ports of %s are %v", file, public)
		}
	}
}

func TestEveryMountedPathExists(t *testing.T) {
	t.Parallel()
	for file := range passwords {
		mounts := regexp.MustCompile(`- (\./[^:]+):`).FindAllStringSubmatch(read(t, file), -1)
		if len(mounts) == 0 {
			t.Errorf("%s mounts nothing", file)
		}
		for _, mount := range mounts {
			if _, err := os.Stat(filepath.Join(filepath.Dir(file), mount[1])); err != nil {
				t.Error(err)
			}
		}
	}
}
