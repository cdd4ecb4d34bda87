package app

import (
	"cmp"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/webclient"
)

// Interface is one address of a network interface that is up.
type Interface struct {
	Name    string
	Address netip.Addr
}

var (
	// Containers, virtual machines and VPNs: a phone nearby is seldom on these.
	virtualInterface = regexp.MustCompile(
		`(?i)^(docker|br-|veth|virbr|vmnet|vmware|vbox|virtualbox|cni|podman|lx[cd]|bridge|u?tun|tap|wg|tailscale|zt)`)

	localName  = regexp.MustCompile(`^[^.]+$|\.(local|lan|home|internal|home\.arpa)$`)
	carrierNAT = netip.MustParsePrefix("100.64.0.0/10")
)

// invitation returns a link to a page for another device. r is the request of
// whoever will share it, or nil for the operator.
func (s *server) invitation(r *http.Request, path string) webclient.Invitation {
	link := url.URL{Scheme: "http", Path: s.basePath() + path}
	switch {
	case s.PublicURL != nil:
		link.Scheme, link.Host = s.PublicURL.Scheme, s.PublicURL.Host
	case r != nil && reachOf(r.Host) != webclient.ThisDevice:
		link.Host = r.Host
		if isSecure(r) {
			link.Scheme = "https"
		}
	default:
		link.Host = s.ownHost()
		if r != nil && r.Host != "" && reachOf(link.Host) == webclient.ThisDevice {
			link.Host = r.Host
		}
	}
	return webclient.Invitation{URL: link.String(), Reach: reachOf(link.Host)}
}

// ownHost returns the host and port at which another device can best reach the
// listener. It reads the interfaces each time, since a laptop changes networks.
func (s *server) ownHost() string {
	listening, _ := netip.ParseAddrPort(s.Listener.Addr().String())
	if !listening.Addr().IsUnspecified() {
		return listening.String()
	}
	list := s.Interfaces
	if list == nil {
		list = systemInterfaces
	}
	best := netip.AddrFrom4([4]byte{127, 0, 0, 1})
	usable := slices.DeleteFunc(list(), func(i Interface) bool { return !i.Address.IsGlobalUnicast() })
	if len(usable) > 0 {
		best = slices.MinFunc(usable, func(a, b Interface) int { return cmp.Compare(a.drawbacks(), b.drawbacks()) }).Address
	}
	return netip.AddrPortFrom(best, listening.Port()).String()
}

// drawbacks ranks an address, the worst drawback first.
func (i Interface) drawbacks() (rank int) {
	for _, drawback := range []bool{virtualInterface.MatchString(i.Name), i.Address.Is6(), isPrivate(i.Address)} {
		if rank *= 2; drawback {
			rank++
		}
	}
	return rank
}

func systemInterfaces() []Interface {
	var all []Interface
	interfaces, _ := net.Interfaces() // with none, the link says that it is for this device
	for _, i := range interfaces {
		if i.Flags&net.FlagRunning == 0 {
			continue
		}
		addresses, _ := i.Addrs()
		for _, address := range addresses {
			if prefix, err := netip.ParsePrefix(address.String()); err == nil {
				all = append(all, Interface{i.Name, prefix.Addr()})
			}
		}
	}
	return all
}

func reachOf(host string) webclient.Reach {
	name := strings.ToLower((&url.URL{Host: host}).Hostname())
	address, err := netip.ParseAddr(name)
	switch {
	case name == "" || name == "localhost" || strings.HasSuffix(name, ".localhost"),
		address.IsLoopback(), address.IsUnspecified():
		return webclient.ThisDevice
	case isPrivate(address), err != nil && localName.MatchString(name):
		return webclient.SameNetwork
	default:
		return webclient.Anywhere
	}
}

func isPrivate(address netip.Addr) bool {
	return address.IsPrivate() || address.IsLinkLocalUnicast() || carrierNAT.Contains(address)
}
