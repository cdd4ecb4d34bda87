package app

import (
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
)

// checkOrigin keeps other sites' pages from acting with a visitor's cookie. It
// answers the preflight request of a site that is allowed.
func (s *server) checkOrigin(w http.ResponseWriter, r *http.Request) (answered bool, err error) {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || s.isOwnOrigin(r, origin) {
		return false, nil
	}
	if slices.Contains(s.AllowedOrigins, origin) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		if r.Method != http.MethodOptions {
			return false, nil
		}
		w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE")
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		w.WriteHeader(http.StatusNoContent)
		return true, nil
	}
	if (r.Method == http.MethodGet || r.Method == http.MethodHead) && r.Header.Get("Upgrade") == "" {
		return false, nil
	}
	s.originWarning.Do(func() {
		s.Log.Warn("refused a page of another origin; set --public-url if a proxy rewrites Host, "+
			"or --allow-origin if the page is yours", "origin", origin, "host", r.Host)
	})
	return false, protocol.NotAllowed.Errorf(
		"Pages of another site cannot use this server. Its operator can set --public-url or --allow-origin.")
}

func (s *server) isOwnOrigin(r *http.Request, origin string) bool {
	page, err := url.Parse(origin)
	if err != nil || page.Host == "" {
		return false
	}
	return strings.EqualFold(page.Host, r.Host) ||
		s.PublicURL != nil && page.Scheme == s.PublicURL.Scheme && strings.EqualFold(page.Host, s.PublicURL.Host)
}

// isSecure reports whether the visitor's browser used HTTPS. A false claim harms
// only whoever makes it, so any proxy is believed.
func isSecure(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}

// clientAddress returns the address that a request counts against: the last
// before our own proxies, and for IPv6 its network, which is one subscriber's.
func (s *server) clientAddress(r *http.Request) netip.Addr {
	address := peerAddress(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !s.isTrustedProxy(address) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return subscriberOf(address)
}

func (s *server) isTrustedProxy(address netip.Addr) bool {
	return slices.ContainsFunc(s.TrustedProxies, func(p netip.Prefix) bool { return p.Contains(address) })
}

func peerAddress(hostPort string) netip.Addr {
	peer, _ := netip.ParseAddrPort(hostPort)
	return peer.Addr().Unmap().WithZone("")
}

func subscriberOf(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
