package cluster_test

import (
	"encoding/json"
	"net/http"
	"testing"

	"github.com/coder/websocket"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
)

func TestARevokedTokensSocketClosesOnAnotherNode(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 2).Nodes
	here, there := nodes[0].Site, nodes[1].Site
	home := here.Person("North")
	var link struct{ Code string }
	var school testbed.Identity
	if err := json.Unmarshal([]byte(here.Request("POST", "/v1/me/links", "", home.Header()).Body), &link); err != nil {
		t.Fatal(err)
	}
	if err := json.Unmarshal([]byte(here.Request("POST", "/v1/players", `{"link":"`+link.Code+`"}`).Body), &school); err != nil {
		t.Fatal(err)
	}
	kept, revoked := there.Connect(home), there.Connect(school)

	if status := here.Request("DELETE", "/v1/me/tokens", "", home.Header()).Status; status != http.StatusNoContent {
		t.Fatalf("got %d", status)
	}
	if err := revoked.AwaitEnd(); websocket.CloseStatus(err) != websocket.StatusTryAgainLater {
		t.Errorf("the socket ended with %v", err)
	}
	kept.Create("")
}
