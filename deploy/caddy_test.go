package deploy

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// caddyOffline are global options that keep Caddy from the network and the trust store.
const caddyOffline = `
	admin off
	auto_https off
	ocsp_stapling off
	skip_install_trust
`

func TestCaddyCarriesAGameOverTLSAndLogsNoInvitation(t *testing.T) {
	t.Parallel()
	caddy := testbed.Need(t, "caddy")
	server, folder, address := testbed.Start(t), t.TempDir(), freeAddress(t)
	trust := selfSigned(t, folder)
	_, port, _ := strings.Cut(address, ":")
	write(t, folder, "Caddyfile", adapted(t, "caddy/Caddyfile",
		"\n{\n", "\n{"+caddyOffline,
		"games.example.com {", "https://:"+port+" {\n\tbind 127.0.0.1\n\ttls fullchain.pem privkey.pem",
		"127.0.0.1:8080", server.Addr))
	log := background(t, folder, "env", "HOME="+folder, "XDG_CONFIG_HOME="+folder, "XDG_DATA_HOME="+folder,
		caddy, "run", "--config", "Caddyfile")
	testbed.Eventually(t, "Caddy listens", func() bool { return strings.Contains(log.String(), "serving initial configuration") })
	site := testbed.Visit(t, "https://"+address)
	site.HTTP.Transport = &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}

	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	x.Move(game, 1, 0)
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	o.AwaitState(game, "the win", func(s *protocol.State) bool { return s.Status == protocol.Win && len(s.Moves) == 5 })

	made := site.Request("POST", "/v1/players", `{"name":"East"}`, "Origin: "+site.URL)
	if cookie := made.Header.Get("Set-Cookie"); made.Status != http.StatusCreated || !strings.Contains(cookie, "; Secure") {
		t.Errorf("a page's own request got %d, with the cookie %q", made.Status, cookie)
	}
	if _, status := site.Socket("Origin: " + site.URL); status != http.StatusSwitchingProtocols {
		t.Errorf("a page's own socket got %d", status)
	}

	server.Kill()
	page := "/g/" + game
	if status := site.Request("GET", page, "", "Referer: "+site.URL+page).Status; status != http.StatusBadGateway {
		t.Fatalf("with the server down, a page got %d", status)
	}
	testbed.Eventually(t, "Caddy logs the error", func() bool { return strings.Contains(log.String(), `"status":502`) })
	if strings.Contains(log.String(), game) {
		t.Error("Caddy logged the game's id")
	}
}
