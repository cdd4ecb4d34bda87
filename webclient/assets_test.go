package webclient_test

import (
	"bytes"
	"compress/gzip"
	"io"
	"net/http"
	"net/http/httptest"
	"regexp"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

var assets = http.StripPrefix("/assets/", webclient.Assets())

func get(t *testing.T, path string, header http.Header) *httptest.ResponseRecorder {
	t.Helper()
	request := httptest.NewRequestWithContext(t.Context(), http.MethodGet, path, nil)
	request.Header = header
	response := httptest.NewRecorder()
	assets.ServeHTTP(response, request)
	return response
}

func TestAssetsAreRevalidated(t *testing.T) {
	first := get(t, "/assets/js/game/main.js", nil).Header()
	if first.Get("Cache-Control") != "no-cache" || first.Get("Content-Type") != "text/javascript; charset=utf-8" {
		t.Errorf("the headers are %v", first)
	}
	known := http.Header{"If-None-Match": {first.Get("ETag")}}
	if got := get(t, "/assets/js/game/main.js", known).Code; got != http.StatusNotModified {
		t.Errorf("the same content gives status %d", got)
	}
	if got := get(t, "/assets/js/lobby/main.js", known).Code; got != http.StatusOK {
		t.Errorf("other content gives status %d", got)
	}
}

func TestAssetsAreCompressedOnlyOnRequest(t *testing.T) {
	plain := get(t, "/assets/css/base.css", http.Header{"Accept-Encoding": {"br, gzip; q=0"}})
	compressed := get(t, "/assets/css/base.css", http.Header{"Accept-Encoding": {"br, gzip"}})
	if plain.Header().Get("Content-Encoding") != "" || compressed.Header().Get("Content-Encoding") != "gzip" {
		t.Fatalf("the headers are %v and %v", plain.Header(), compressed.Header())
	}
	reader, err := gzip.NewReader(compressed.Body)
	if err != nil {
		t.Fatal(err)
	}
	if got, err := io.ReadAll(reader); err != nil || !bytes.Equal(got, plain.Body.Bytes()) {
		t.Errorf("the compressed file differs from the plain one (error: %v)", err)
	}
}

func TestOnlyFilesAreServed(t *testing.T) {
	for _, path := range []string{"/assets/", "/assets/js", "/assets/js/", "/assets/../templates/game.html"} {
		if got := get(t, path, nil).Code; got != http.StatusNotFound {
			t.Errorf("%s gives status %d", path, got)
		}
	}
}

func TestGamePageIsLight(t *testing.T) {
	const budget = 70_000
	html := render(t, gamePage(north, stateOf(protocol.Waiting, north, nil)))
	weight := len(html) // The page itself may be sent uncompressed.
	counted := map[string]bool{}
	for _, path := range regexp.MustCompile(`/assets/[^"]+`).FindAllString(html, -1) {
		response := get(t, path, http.Header{"Accept-Encoding": {"gzip"}})
		if response.Code != http.StatusOK {
			t.Errorf("%s gives status %d", path, response.Code)
		}
		if !counted[path] {
			counted[path] = true
			weight += response.Body.Len()
		}
	}
	t.Logf("the page (%d bytes) and its %d files weigh %d bytes", len(html), len(counted), weight)
	if weight > budget {
		t.Errorf("that is over the budget of %d", budget)
	}
}
