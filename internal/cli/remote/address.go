// Package remote is what our commands need to use a server besides its socket:
// its address, its HTTP routes, and the token that they keep for it.
package remote

import (
	"cmp"
	"fmt"
	"net"
	"net/netip"
	"net/url"
	"regexp"
	"strings"
)

// Address is a server, and perhaps one of its games or tournaments.
type Address struct {
	Server           string // such as https://example.com/games, with no final slash
	Game, Tournament string
	Link             bool   // it is the page that links another device
	Code             string // the link code in that page's URL
}

var (
	gamePath       = regexp.MustCompile(`^(.*)/g/([^/]+)$`)
	tournamentPath = regexp.MustCompile(`^(.*)/t/([0-9a-f-]{8,})$`)
)

// ParseAddress reads the URL of a lobby, of a game's or a tournament's page, or of a link from
// another device. The scheme may be left out, for http.
func ParseAddress(text string) (Address, error) {
	full := strings.TrimSpace(text)
	if !strings.Contains(full, "://") {
		full = "http://" + full
	}
	u, err := url.Parse(full)
	if err != nil || u.Hostname() == "" || u.Scheme != "http" && u.Scheme != "https" {
		return Address{}, fmt.Errorf("%q is not an address such as http://localhost:8080", text)
	}
	var address Address
	path := strings.TrimRight(u.EscapedPath(), "/")
	if parts := gamePath.FindStringSubmatch(path); parts != nil {
		path, address.Game = parts[1], parts[2]
	}
	if parts := tournamentPath.FindStringSubmatch(path); parts != nil {
		path, address.Tournament = parts[1], parts[2]
	}
	if before, ok := strings.CutSuffix(path, "/link"); ok {
		path, address.Link, address.Code = before, true, u.Fragment
		address.Game = u.Query().Get("game")
	}
	address.Server = u.Scheme + "://" + strings.ToLower(u.Host) + path
	return address, nil
}

// UnmarshalText reads what [ParseAddress] does.
func (a *Address) UnmarshalText(text []byte) (err error) {
	*a, err = ParseAddress(string(text))
	return err
}

// GameURL returns the address of a game's page on the same server.
func (a Address) GameURL(game string) string {
	return a.Server + "/g/" + url.PathEscape(game)
}

// TournamentURL returns the address of a tournament's page on the same server.
func (a Address) TournamentURL(id string) string {
	return a.Server + "/t/" + url.PathEscape(id)
}

// canonical is the same for each spelling of a server: with its default port or
// without, and by any name for this machine's loopback.
func (a Address) canonical() string {
	u, err := url.Parse(a.Server)
	if err != nil {
		return a.Server
	}
	host := strings.TrimSuffix(u.Hostname(), ".")
	if ip, _ := netip.ParseAddr(host); ip.IsLoopback() || ip.IsUnspecified() {
		host = "localhost"
	}
	u.Host = net.JoinHostPort(host, cmp.Or(u.Port(), defaultPorts[u.Scheme]))
	return u.String()
}

var defaultPorts = map[string]string{"http": "80", "https": "443"}
