package deploy

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"encoding/pem"
	"fmt"
	"net"
	"net/http"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	nginxMain  = "daemon off; master_process off; pid nginx.pid; error_log stderr;\n"
	nginxPaths = "access_log off; client_body_temp_path .; proxy_temp_path .; fastcgi_temp_path .; uwsgi_temp_path .; scgi_temp_path .;\n"
)

func TestNginxCarriesAGameOverTLSWhileANodeStops(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 2).Nodes
	folder, plain, secure := t.TempDir(), freeAddress(t), freeAddress(t)
	trust := selfSigned(t, folder)
	example := adapted(t, "nginx/tictactoe.conf",
		"listen 80;", "listen "+plain+";", "listen 443 ", "listen "+secure+" ",
		"server 127.0.0.1:8080", fmt.Sprintf("server %s; server %s", nodes[0].Addr, nodes[1].Addr),
		"/etc/letsencrypt/live/games.example.com", folder)
	startNginx(t, folder, secure, "events {} http {\n"+nginxPaths+example+"}")
	site := testbed.Visit(t, "https://"+secure)
	site.HTTP.Transport = &http.Transport{TLSClientConfig: trust, DisableKeepAlives: true}

	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	if got := nodes[0].Site.Metric("tictactoe_connections"); got != 1 {
		t.Errorf("the first node has %v of the two players", got)
	}
	nodes[0].Terminate()
	x, o = site.Connect(x.Identity), site.Connect(o.Identity)
	x.Do("join", game, "")
	o.Do("join", game, "")
	x.Move(game, 1, 0)
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	o.AwaitState(game, "the end", func(s *protocol.State) bool { return s.Status != protocol.Play && len(s.Moves) == 5 })

	made := site.Request("POST", "/v1/players", `{"name":"East"}`, "Origin: "+site.URL)
	if cookie := made.Header.Get("Set-Cookie"); made.Status != http.StatusCreated || !strings.Contains(cookie, "; Secure") {
		t.Errorf("a page's own request got %d, with the cookie %q", made.Status, cookie)
	}
	insecure := testbed.Visit(t, "http://"+plain)
	insecure.HTTP.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	if to := insecure.Request("GET", "/tv", "").Header.Get("Location"); to != "https://games.example.com/tv" {
		t.Errorf("plain HTTP is sent to %q", to)
	}
}

func TestNginxSendsClientsPastANodeThatIsCutOff(t *testing.T) {
	t.Parallel()
	nodes, address := clustertest.Start(t, 2).Nodes, freeAddress(t)
	startNginx(t, t.TempDir(), address, adapted(t, "cluster/nginx.conf",
		"listen 8080;", "listen "+address+";", "access_log off;", nginxPaths,
		"172.29.80.11:8080", nodes[0].Addr, "172.29.80.12:8080", nodes[1].Addr, "server 172.29.80.13:8080 fail_timeout=2s;", ""))
	nodes[0].ToNATS.Offline()
	nodes[1].AwaitNodes(1)
	site := testbed.Visit(t, "http://"+address)
	for range 4 {
		x, o, game := site.Pair("")
		x.Move(game, 0, 0)
		o.Move(game, 1, 1)
	}
	const retry = "proxy_next_upstream error timeout http_503;"
	if !strings.Contains(read(t, "cluster/nginx.conf"), retry) || !strings.Contains(read(t, "nginx/tictactoe.conf"), retry) {
		t.Error("the two files do not retry alike")
	}
}

func TestTheProxyOfTheComposeFileCarriesAGame(t *testing.T) {
	t.Parallel()
	server, address := strings.TrimPrefix(testbed.Serve(t).URL, "http://"), freeAddress(t)
	startNginx(t, t.TempDir(), address, adapted(t, "cluster/nginx.conf",
		"listen 8080;", "listen "+address+";", "access_log off;", nginxPaths,
		"172.29.80.11:8080", server, "172.29.80.12:8080", server, "172.29.80.13:8080", server))
	site := testbed.Visit(t, "http://"+address)
	x, o, game := site.Pair("")
	x.Move(game, 0, 0)
	o.Move(game, 1, 1)
	if _, status := site.Socket("Origin: " + site.URL); status != http.StatusSwitchingProtocols {
		t.Errorf("a page's own socket got %d", status)
	}
}

// startNginx runs a configuration until the test ends, and waits until it listens.
func startNginx(t *testing.T, folder, address, config string) {
	t.Helper()
	for _, endpoint := range regexp.MustCompile(`(?m)^ *(?:listen|server) +([^{\s]+)`).FindAllStringSubmatch(config, -1) {
		if !strings.HasPrefix(endpoint[1], "127.0.0.1:") {
			t.Fatalf("%s is not on loopback", endpoint[1])
		}
	}
	write(t, folder, "nginx.conf", nginxMain+config)
	background(t, folder, "nginx", "-p", folder, "-c", "nginx.conf", "-e", "stderr")
	testbed.Eventually(t, "nginx listens", func() bool {
		conn, err := net.Dial("tcp", address)
		return err == nil && conn.Close() == nil
	})
}

func freeAddress(t *testing.T) string {
	t.Helper()
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// selfSigned writes a certificate for loopback, and returns what trusts only it.
func selfSigned(t *testing.T, folder string) *tls.Config {
	t.Helper()
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		t.Fatal(err)
	}
	template := &x509.Certificate{IPAddresses: []net.IP{net.IPv4(127, 0, 0, 1)}, NotAfter: time.Now().Add(time.Hour)}
	signed, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		t.Fatal(err)
	}
	private, err := x509.MarshalPKCS8PrivateKey(key)
	if err != nil {
		t.Fatal(err)
	}
	certificate := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: signed})
	write(t, folder, "fullchain.pem", string(certificate))
	write(t, folder, "privkey.pem", string(pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: private})))
	roots := x509.NewCertPool()
	roots.AppendCertsFromPEM(certificate)
	return &tls.Config{RootCAs: roots}
}
