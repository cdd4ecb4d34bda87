package address

import (
	"net/http"
	"net/netip"
	"slices"
	"strings"
)

// Proxies is the networks whose X-Forwarded-For is believed.
type Proxies []netip.Prefix

// Client returns the address that a request counts against: the [Subscriber] of the
// last hop before the proxies.
func (p Proxies) Client(r *http.Request) netip.Addr {
	address := Peer(r.RemoteAddr)
	hops := strings.Split(strings.Join(r.Header.Values("X-Forwarded-For"), ","), ",")
	for _, hop := range slices.Backward(hops) {
		earlier, err := netip.ParseAddr(strings.TrimSpace(hop))
		if err != nil || !p.Contains(address) {
			break
		}
		address = earlier.Unmap().WithZone("")
	}
	return Subscriber(address)
}

// Contains reports whether an address is a proxy's.
func (p Proxies) Contains(address netip.Addr) bool {
	return slices.ContainsFunc(p, func(network netip.Prefix) bool { return network.Contains(address) })
}

// Peer parses the address of the other end of a connection.
func Peer(hostPort string) netip.Addr {
	peer, _ := netip.ParseAddrPort(hostPort)
	return peer.Addr().Unmap().WithZone("")
}

// Subscriber returns an IPv4 address as it is, and of IPv6 the /64, which one subscriber has.
func Subscriber(address netip.Addr) netip.Addr {
	if address.Is6() {
		return netip.PrefixFrom(address, 64).Masked().Addr()
	}
	return address
}
