package browsertest

import (
	"fmt"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

// As in docs/internet.md. It leaves Host to nginx, which rewrites it.
const nginxConfig = `daemon off; master_process off; pid nginx.pid; error_log stderr; events {}
http {
	access_log off;
	client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;
	server {
		listen %s;
		location %s {
			proxy_pass %s;
			proxy_http_version 1.1;
			proxy_set_header Upgrade $http_upgrade;
			proxy_set_header Connection upgrade;
			proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
		}
	}
}`

func freeAddress(t *testing.T) string {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// startProgram runs a program until the test ends, and waits until it listens.
func startProgram(t *testing.T, address, program string, args ...string) {
	t.Helper()
	cmd := exec.CommandContext(t.Context(), testbed.Need(t, program), args...)
	cmd.Cancel = func() error { return cmd.Process.Signal(os.Interrupt) }
	cmd.WaitDelay = testbed.Timeout
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	testbed.Eventually(t, program+" listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func startNginx(t *testing.T, address, location, target string) {
	folder := t.TempDir()
	config := filepath.Join(folder, "nginx.conf")
	if err := os.WriteFile(config, fmt.Appendf(nil, nginxConfig, address, location, target), 0o600); err != nil {
		t.Fatal(err)
	}
	startProgram(t, address, "nginx", "-p", folder, "-c", config, "-e", "stderr")
}

func TestEverythingWorksBehindNginxUnderAPath(t *testing.T) {
	t.Parallel()
	for name, slash := range map[string]string{"stripped": "/", "passed on": ""} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			address := freeAddress(t)
			public := "http://" + address + "/games/ttt/"
			server := testbed.Start(t, "--public-url", public, "--trusted-proxy", "127.0.0.1")
			startNginx(t, address, "/games/ttt/", server.URL+slash)

			north, south := newGame(t, public, public)
			winTopRow(north, south)
			north.press("Analyse")
			north.sees("#detail", "lost the game")
			north.press("Rematch")
			south.press("Accept rematch")
			south.seesHeadline("Your turn")
			if !strings.HasPrefix(south.url(), public+"g/") {
				t.Errorf("the rematch is at %s", south.url())
			}
			for _, page := range []string{"Watch", "Leaderboard", "Your page", "Another device"} {
				north.visit(public)
				north.visit(eval[string](north, js(`[...document.querySelectorAll("nav a, #me")].find(a => (a.ariaLabel ?? a.text).startsWith(%s)).href`, page)))
				await(north, js(`[...document.querySelectorAll("a[href], link")].every(e => e.href.startsWith(%s))`, public), true)
			}
			north.press("Show a code")
			north.sees("#link-url", public+"link#")

			if _, status := testbed.Visit(t, public[:len(public)-1]).Socket("Origin: https://elsewhere.example"); status != http.StatusForbidden {
				t.Errorf("a foreign origin got %d", status)
			}
		})
	}
}

func TestBehindNginxWithoutAPublicURLTheLogNamesTheFlag(t *testing.T) {
	t.Parallel()
	server, address := testbed.Start(t), freeAddress(t)
	startNginx(t, address, "/", server.URL)
	_, status := testbed.Visit(t, "http://"+address).Socket("Origin: http://" + address)
	testbed.Eventually(t, "the log names the flag", func() bool { return strings.Contains(server.Output(), "--public-url") })
	if status != http.StatusForbidden {
		t.Errorf("got %d", status)
	}
}
