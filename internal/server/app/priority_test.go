package app_test

import (
	"context"
	"fmt"
	"net/http"
	"runtime"
	"strings"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
)

// Not parallel: it sets the number of cores, and so of builders.
func TestPlayersDoNotWaitBehindABurstOfExpensivePages(t *testing.T) {
	if testing.Short() {
		t.Skip("it renders large pages in real time")
	}
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(2))
	database, _, _ := withHistory(t, history{games: 20, tournaments: 1, entrants: 64})
	site := testbed.Serve(t, func(c *app.Config) { c.Database = database })
	x, _, game := site.Pair("")

	ctx, cancel := context.WithCancel(t.Context())
	var viewers sync.WaitGroup
	defer viewers.Wait()
	defer cancel()
	const burst = 200
	answered := make(chan string, burst+2)
	view := func(path string) {
		viewers.Go(func() {
			request, _ := http.NewRequestWithContext(ctx, http.MethodGet, site.URL+path, nil)
			request.Header.Set("X-Live-Part", "1") // so that each is answered after one turn in the queue
			if response, err := site.HTTP.Do(request); err == nil {
				response.Body.Close()
				answered <- path
			}
		})
	}
	for i := range burst {
		view(fmt.Sprint("/t/t0?from=", i+1))
	}
	for range 5 { // by when the queue is long
		<-answered
	}
	view("/v1/bots")
	view("/v1/leaderboard")

	for _, path := range []string{"/g/" + game, "/", "/link", "/v1/me/tokens"} {
		want(t, "the status of "+path, site.Request("GET", path, "", x.Header()).Status, http.StatusOK)
	}
	want(t, "the status of a newcomer's lobby", site.Request("GET", "/", "").Status, http.StatusOK)
	site.Person("Newcomer")
	if len(answered) > burst/2 {
		t.Errorf("the players waited for %d viewers", len(answered))
	}
	for range len(answered) {
		if path := <-answered; strings.HasPrefix(path, "/v1/") {
			t.Errorf("%s did not wait for a builder", path)
		}
	}
}
