package address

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

// Invitation returns a link to a page, for the sender of r to open on another device.
func (p Public) Invitation(r *http.Request, path string) webclient.Invitation {
	if p.URL == nil && reachOf(r.Host) != webclient.ThisDevice {
		if isHTTPS(r) {
			return p.link("https", r.Host, path)
		}
		return p.link("http", r.Host, path)
	}
	own := p.OwnInvitation(path)
	if p.URL == nil && r.Host != "" && own.Reach == webclient.ThisDevice {
		return p.link("http", r.Host, path)
	}
	return own
}

// OwnInvitation is like Invitation, when there is no request to take the host from.
func (p Public) OwnInvitation(path string) webclient.Invitation {
	if p.URL != nil {
		return p.link(p.URL.Scheme, p.URL.Host, path)
	}
	return p.link("http", p.ownHost(), path)
}

func (p Public) link(scheme, host, path string) webclient.Invitation {
	link := url.URL{Scheme: scheme, Host: host, Path: p.BasePath() + path}
	return webclient.Invitation{URL: link.String(), Reach: reachOf(host)}
}

// ownHost returns the host and port at which another device can best reach the
// listener. It reads the interfaces each time, since a laptop changes networks.
func (p Public) ownHost() string {
	listening, _ := netip.ParseAddrPort(p.Listening.String())
	if !listening.Addr().IsUnspecified() {
		return listening.String()
	}
	list := p.Interfaces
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

// drawbacks is lowest for the best address. Each drawback outweighs all after it.
func (i Interface) drawbacks() (rank int) {
	for _, drawback := range []bool{virtualInterface.MatchString(i.Name), i.Address.Is6(), isPrivate(i.Address)} {
		rank *= 2
		if drawback {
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
