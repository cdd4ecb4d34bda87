package deploy

import (
	"maps"
	"net/http"
	"os/exec"
	"slices"
	"testing"

	"go.yaml.in/yaml/v3"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

type labels = map[string]string

type probe struct {
	Get struct{ Path, Port string } `yaml:"httpGet"`
}

type port struct {
	Name   string
	Number int `yaml:"containerPort"`
}

type container struct {
	Args      []string
	Ports     []port
	Startup   probe `yaml:"startupProbe"`
	Liveness  probe `yaml:"livenessProbe"`
	Readiness probe `yaml:"readinessProbe"`
	Lifecycle struct {
		PreStop struct{ Sleep struct{ Seconds int } } `yaml:"preStop"`
	}
}

type pod struct {
	Metadata struct{ Labels labels }
	Spec     struct {
		Containers []container
		Grace      int `yaml:"terminationGracePeriodSeconds"`
	}
}

func specOf[Spec any](t *testing.T, name string) Spec {
	t.Helper()
	var manifest struct{ Spec Spec }
	if err := yaml.Unmarshal([]byte(read(t, "kubernetes/"+name+".yaml")), &manifest); err != nil {
		t.Fatalf("%s: %v", name, err)
	}
	return manifest.Spec
}

func TestTheManifestsSelectThePods(t *testing.T) {
	t.Parallel()
	type selecting struct {
		Selector struct {
			Labels labels `yaml:"matchLabels"`
		}
	}
	want := specOf[struct{ Template pod }](t, "deployment").Template.Metadata.Labels
	for name, got := range map[string]labels{
		"the deployment": specOf[selecting](t, "deployment").Selector.Labels,
		"the budget":     specOf[selecting](t, "disruption-budget").Selector.Labels,
		"the service":    specOf[struct{ Selector labels }](t, "service").Selector,
	} {
		if len(got) == 0 || !maps.Equal(got, want) {
			t.Errorf("%s selects %v, but the pods are %v", name, got, want)
		}
	}
}

func TestThePodFitsTheServer(t *testing.T) {
	t.Parallel()
	spec := specOf[struct{ Template pod }](t, "deployment").Template.Spec
	node := spec.Containers[0]
	if output, err := exec.Command(testbed.Binary(t), append(node.Args, "--help")...).CombinedOutput(); err != nil {
		t.Errorf("%v: %v\n%s", node.Args, err, output)
	}
	site := testbed.Serve(t)
	for _, probe := range []probe{node.Startup, node.Liveness, node.Readiness} {
		got := site.Request("GET", probe.Get.Path, "")
		if probe.Get.Path == "" || got.Status != http.StatusOK || !slices.Contains(node.Ports, port{probe.Get.Port, 8080}) {
			t.Errorf("the probe %+v gets %d, among the ports %v", probe.Get, got.Status, node.Ports)
		}
	}
	if drain := node.Lifecycle.PreStop.Sleep.Seconds; drain == 0 || spec.Grace < drain+5 {
		t.Errorf("a drain of %d s does not fit a grace period of %d s", drain, spec.Grace)
	}
}
