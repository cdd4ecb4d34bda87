package metrics

import (
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
)

func TestAFloodOfScrapesIsAnsweredWithFewGathers(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		m, began := New(), time.Now()
		var gathers atomic.Int64
		m.process = prometheus.NewRegistry()
		m.factory.NewGaugeFunc(prometheus.GaugeOpts{Name: "gathers"}, func() float64 { return float64(gathers.Add(1)) })
		handler := m.Handler()
		scrape := func() {
			response := httptest.NewRecorder()
			handler.ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodGet, "/metrics", nil))
			if !strings.Contains(response.Body.String(), "tictactoe_gathers ") {
				t.Errorf("a scrape got %d %s", response.Code, response.Body)
			}
		}
		for range maxGathers + maxGathers/10 {
			scrape()
		}
		if took := time.Since(began); took < 99*time.Millisecond {
			t.Errorf("the scrapes past the limit took only %v", took)
		}
		gathers.Store(0)
		var scrapes sync.WaitGroup
		for range 500 {
			scrapes.Go(scrape)
		}
		scrapes.Wait()
		if gathers.Load() > 2 { // one for the first, and one for those that came during it
			t.Errorf("scrapes at one time took %d gathers", gathers.Load())
		}
	})
}
