package cluster_test

import (
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
)

func testTheLobbyShowsEveryNode(t *testing.T, c *clustertest.Cluster) {
	first, second := c.Nodes[0].Site, c.Nodes[1].Site
	seeker, device := first.Connect(first.Person("Far seeker")), second.Connect(second.Person("Device"))
	insist(t, seeker, "seek", "", `"height":9`)
	attended, deserted := device.Create(`"O":"me","public":true`), device.Create(`"O":"me","public":true`)
	insist(t, device, "leave", deserted, "")
	for _, n := range c.Nodes {
		testbed.Eventually(t, "the seek is listed once", func() bool {
			return strings.Count(n.Site.Request("GET", "/v1/seeks", "").Body, "Far seeker") == 1
		})
		testbed.Eventually(t, "the attended game comes first", func() bool {
			before, _, found := strings.Cut(n.Site.Request("GET", "/v1/featured", "").Body, attended)
			return found && !strings.Contains(before, deserted)
		})
	}
	insist(t, seeker, "unseek", "", "")
	for _, game := range []string{attended, deserted} {
		insist(t, device, "resign", game, "")
	}
	testbed.Eventually(t, "the seek has gone", func() bool {
		return !strings.Contains(second.Request("GET", "/v1/seeks", "").Body, "Far seeker")
	})
}
