package httpapi

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"testing/synctest"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/searchpool"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestARefusedSolveSaysWhenToTryAgain(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		pool, finish := searchpool.New(2), make(chan struct{})
		defer close(finish)
		for range 100 {
			go pool.WithCoreToSolve(t.Context(), func() { <-finish })
		}
		synctest.Wait()
		a := &api{Config: Config{Backend: &backend.Backend{Errors: respond.Errors{Count: func(protocol.Code) {}}}, Search: pool}}
		solve := a.adapt(a.solveBoard)
		for board, want := range map[string]string{
			`[["X","",""],["","",""],["","",""]]`: "429 after 1",
			`[["O","",""],["","",""],["","",""]]`: "200 after ", // it needs no thought
		} {
			body, response := strings.NewReader(`{"lineLength":3,"board":`+board+`}`), httptest.NewRecorder()
			solve.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/solve", body))
			if got := fmt.Sprint(response.Code, " after ", response.Header().Get("Retry-After")); got != want {
				t.Errorf("%s got %q, want %q", board, got, want)
			}
		}
	})
}
