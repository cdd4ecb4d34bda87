package identity

import (
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/store"
)

func TestARequestThatWasOvertakenBySigningInLeavesTheNewCookieAlone(t *testing.T) {
	db, err := store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))
	if err != nil {
		t.Fatal(err)
	}
	var running sync.WaitGroup
	running.Go(func() { db.Run(t.Context()) })
	t.Cleanup(func() {
		running.Wait()
		db.Close()
	})
	_, token, err := db.CreatePlayer(t.Context(), "North", false)
	if err != nil {
		t.Fatal(err)
	}
	auth, request := Auth{Store: db}, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/", nil)
	request.AddCookie(&http.Cookie{Name: auth.cookieName(), Value: token})
	player, err := auth.Identify(request)
	if player == nil {
		t.Fatalf("the cookie has no player (error: %v)", err)
	}
	refreshed := func() string {
		response := httptest.NewRecorder()
		auth.RefreshCookie(response, request, player)
		return response.Header().Get("Set-Cookie")
	}
	if got := refreshed(); !strings.Contains(got, token) {
		t.Errorf("a known cookie became %q", got)
	}
	if err := db.RevokeToken(t.Context(), player.ID, token); err != nil { // as using a code does
		t.Fatal(err)
	}
	if got := refreshed(); got != "" {
		t.Errorf("the late answer has Set-Cookie: %s", got)
	}
}
