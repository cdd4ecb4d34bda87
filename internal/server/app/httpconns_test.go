package app_test

import (
	"io"
	"net"
	"net/http"
	"net/netip"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
)

func plainConnection(t *testing.T, site *testbed.Embedded) (conn net.Conn) {
	dial := site.HTTP.Transport.(*http.Transport).DialContext
	if dial == nil {
		dial = new(net.Dialer).DialContext
	}
	conn, err := dial(t.Context(), "tcp", strings.TrimPrefix(site.URL, "http://"))
	if err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { conn.Close() })
	return conn
}

func TestSlowRequestsAreCutOffWhileOthersPlay(t *testing.T) {
	t.Parallel()
	const post = "POST /v1/players HTTP/1.1\r\nHost: localhost\r\n"
	for name, test := range map[string]struct {
		start, drip, answer string
		after               time.Duration
	}{
		"silence":             {"", "", "", 10 * time.Second},
		"slow headers":        {post, "X-More: 1\r\n", "", 10 * time.Second},
		"a slow body":         {post + "Content-Length: 1000\r\n\r\n", " ", "did not arrive whole", 20 * time.Second},
		"a slow chunked body": {post + "Transfer-Encoding: chunked\r\n\r\n", "1\r\n \r\n", "did not arrive whole", 20 * time.Second},
		"no second request":   {"GET /healthz HTTP/1.1\r\nHost: localhost\r\n\r\n", "", "200 OK", 150 * time.Second},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
				conn, began := plainConnection(t, site), time.Now()
				go func() {
					for _, err := io.WriteString(conn, test.start); err == nil && test.drip != ""; {
						time.Sleep(700 * time.Millisecond)
						_, err = io.WriteString(conn, test.drip)
					}
				}()
				synctest.Wait()
				want(t, "the others' game", ending(winForX(site.Pair(""))), "WIN X line")
				want(t, "the time that they waited", time.Since(began), 0)

				answer, _ := io.ReadAll(conn)
				if took := time.Since(began).Truncate(time.Second); took != test.after || !strings.Contains(string(answer), test.answer) {
					t.Errorf("closed after %v, with %q", took, answer)
				}
				time.Sleep(time.Second) // for the last drip to fail
			})
		})
	}
}

func TestTheQuietestPlainConnectionMakesWay(t *testing.T) {
	t.Parallel()
	for name, limits := range map[string]app.Limits{"by address": {ConnectionsPerAddress: 300}, "in all": {Connections: 300}} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
				x, o, game := site.Pair("")
				synctest.Wait()
				closed := make(chan int, 310)
				for i := range cap(closed) {
					conn := plainConnection(t, site)
					go func() { _, _ = io.ReadAll(conn); closed <- i }()
				}
				synctest.Wait()
				want(t, "connections closed", len(closed), 10)
				for range len(closed) {
					if i := <-closed; i >= 10 {
						t.Errorf("connection %d was closed before an older one", i)
					}
				}
				want(t, "the game on older WebSockets", ending(winForX(x, o, game)), "WIN X line")
				want(t, "the game of newcomers", ending(winForX(site.Pair(""))), "WIN X line")
			}, only(limits))
		})
	}
}

func TestATrustedProxyMayHoldMorePlainConnectionsThanOneAddress(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, only(app.Limits{ConnectionsPerAddress: 1}), func(c *app.Config) {
		c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	first := plainConnection(t, site)
	for range 300 {
		plainConnection(t, site)
	}
	site.Request("GET", "/healthz", "") // accepted after all of those
	_, _ = io.WriteString(first, "GET /healthz HTTP/1.0\r\n\r\n")
	if answer, err := io.ReadAll(first); !strings.Contains(string(answer), "200 OK") {
		t.Errorf("the first connection got %q, %v", answer, err)
	}
}
