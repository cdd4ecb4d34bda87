// Package serve opens a server's listeners, runs it, and prints where to find it.
package serve

import (
	"context"
	"errors"
	"fmt"
	"io"
	"net"
	"net/netip"
	"net/url"
	"os"
	"runtime"
	"strings"

	"github.com/tictactoe/tictactoe/internal/cli/console"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/server/heapgoal"
	"github.com/tictactoe/tictactoe/webclient"
)

// Run serves on addr until ctx ends, and on metricsAddr too unless that is empty.
func Run(ctx context.Context, config app.Config, addr, metricsAddr string, out io.Writer) (err error) {
	config.Listener, err = Listen(ctx, addr, "--addr")
	if err != nil {
		return err
	}
	if metricsAddr != "" {
		config.MetricsListener, err = Listen(ctx, metricsAddr, "--metrics-addr")
		if err != nil {
			return errors.Join(err, config.Listener.Close())
		}
	} else {
		runtime.MemProfileRate = 0 // only that address serves the profile
	}
	config.Ready = func(running app.Running) { announce(out, config, running.Lobby) }
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	go heapgoal.Run(ctx)
	return app.Run(ctx, config)
}

// Listen opens a TCP listener. Its error names the flag that sets the address.
func Listen(ctx context.Context, address, flag string) (net.Listener, error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", address)
	if cause, ok := errors.AsType[*os.SyscallError](err); ok {
		err = cause.Err
	}
	if err != nil {
		return nil, fmt.Errorf("cannot listen on %s: %w; choose another address with %s", address, err, flag)
	}
	return listener, nil
}

// announce writes all at once, so that a script which reads only the first line
// and closes the pipe does not end the server.
func announce(out io.Writer, config app.Config, lobby webclient.Invitation) {
	var text strings.Builder
	fmt.Fprintf(&text, "listening on %s\n", LocalURL(config.Listener))
	if config.MetricsListener != nil {
		fmt.Fprintf(&text, "metrics on %s/metrics\n", LocalURL(config.MetricsListener))
	}
	switch lobby.Reach {
	case webclient.ThisDevice:
		text.WriteString("\nOnly this device can connect: the server is on loopback, or there is no network.\n")
	case webclient.SameNetwork:
		fmt.Fprintf(&text, "\nOn other devices, open %s (same network only).\n", lobby.URL)
		text.WriteString("To play over the internet, see docs/internet.md.\n")
	default:
		fmt.Fprintf(&text, "\nOn other devices, open %s\n", lobby.URL)
	}
	if lobby.Reach != webclient.ThisDevice {
		text.WriteString("\n" + console.QR(lobby.URL, console.WantsColor(out)))
	}
	fmt.Fprint(out, text.String())
}

// LocalURL returns where a program on this machine finds a listener.
func LocalURL(listener net.Listener) string {
	host := listener.Addr().String()
	if address, err := netip.ParseAddrPort(host); err == nil && address.Addr().IsUnspecified() {
		host = fmt.Sprint("localhost:", address.Port())
	}
	return (&url.URL{Scheme: "http", Host: host}).String()
}
