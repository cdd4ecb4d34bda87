package app_test

import (
	"net/http"
	"net/netip"
	"net/url"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/webclient"
)

func TestAPreviewOfTheInvitationLeavesTheSeatOpen(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	game := site.Connect(site.Person("North")).Create("")
	before := site.Stored(game)
	for _, viewer := range []testbed.Identity{anonymous, site.Person("South")} {
		for _, method := range []string{"GET", "HEAD"} {
			want(t, "the status", site.Request(method, "/g/"+game, "", viewer.Header()).Status, http.StatusOK)
		}
	}
	want(t, "the game", site.Stored(game), before)
}

func TestEveryPageHasAStrictPolicyAndShowsNamesAsText(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	c := site.Connect(site.Person("</script><img src=x onerror=a()>"))
	game := c.Create(`"O":"me","public":true`)
	for path, status := range map[string]int{"/": 200, "/g/" + game: 200, "/g/nothing": 404, "/nothing": 404} {
		page := site.Request("GET", path, "", c.Header())
		policy := page.Header.Get("Content-Security-Policy")
		if page.Status != status || !strings.HasPrefix(policy, "default-src 'none'; script-src 'self';") ||
			strings.Contains(policy, "unsafe") || strings.Contains(page.Body, "<img src=x") ||
			!strings.HasPrefix(page.Header.Get("Content-Type"), "text/html") {
			t.Errorf("%s gave %+v", path, page)
		}
	}
}

func withInterfaces(addresses ...string) func(*app.Config) {
	return func(c *app.Config) {
		c.Interfaces = func() (all []app.Interface) {
			for _, text := range addresses {
				name, address, _ := strings.Cut(text, " ")
				all = append(all, app.Interface{Name: name, Address: netip.MustParseAddr(address)})
			}
			return all
		}
	}
}

func TestAHostOnLocalhostSharesAnAddressThatOthersCanReach(t *testing.T) {
	t.Parallel()
	for _, test := range []struct {
		interfaces []string
		lobby      string
		reach      webclient.Reach
	}{
		{
			[]string{"lo 127.0.0.1", "docker0 172.17.0.1", "wlan0 2001:db8::7", "wlan0 fe80::1", "wlan0 192.168.1.7"},
			"http://192.168.1.7:8080/", webclient.SameNetwork,
		},
		{[]string{"eth1 10.0.0.7", "eth0 203.0.113.7"}, "http://203.0.113.7:8080/", webclient.Anywhere},
		{[]string{"eth0 fd00::7"}, "http://[fd00::7]:8080/", webclient.SameNetwork},
		{[]string{"tailscale0 100.64.0.7"}, "http://100.64.0.7:8080/", webclient.SameNetwork},
		{[]string{"lo 127.0.0.1", "eth0 169.254.0.7"}, "http://127.0.0.1:8080/", webclient.ThisDevice},
	} {
		testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
			want(t, "the operator's link", site.Lobby, webclient.Invitation{URL: test.lobby, Reach: test.reach})
			if test.reach == webclient.ThisDevice {
				return
			}
			host := site.Connect(site.Person("North"))
			game := host.Create("")
			page := site.Request("GET", "/g/"+game, "", host.Header()).Body
			want(t, "the page has the link", strings.Contains(page, test.lobby+"g/"+game), true)
			want(t, "it says same network only", strings.Contains(strings.ToLower(page), "same network only"),
				test.reach == webclient.SameNetwork)
		}, withInterfaces(test.interfaces...))
	}
}

func TestAHostBehindATunnelSharesTheTunnelsAddress(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	host := site.Connect(site.Person("North"))
	game := host.Create("")
	page := site.Request("GET", "/g/"+game, "", host.Header(), "Host: abc.tunnel.example", "X-Forwarded-Proto: https")
	want(t, "the page has the link", strings.Contains(page.Body, "https://abc.tunnel.example/g/"+game), true)
}

func TestAPublicURLMayHaveAPath(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, func(c *app.Config) {
		c.PublicURL = &url.URL{Scheme: "https", Host: "games.example", Path: "/games/ttt"}
	})
	host := site.Connect(site.Person("North"))
	game := host.Create("")
	for _, prefix := range []string{"", "/games/ttt"} {
		page := site.Request("GET", prefix+"/g/"+game, "", host.Header()).Body
		want(t, "the page has the link", strings.Contains(page, "https://games.example/games/ttt/g/"+game), true)
		want(t, "its assets have the path", strings.Contains(page, `"/games/ttt/assets/`) && !strings.Contains(page, `"/assets/`), true)
	}
}
