package metrics

import (
	"bytes"
	"cmp"
	"net/http"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/common/expfmt"
	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/server/share"
)

// maxGathers is how many times a second the metrics are gathered for scrapes.
const maxGathers = 50

// Handler serves the metrics as text. It does not queue behind pages, so that an
// overloaded server can be scraped. To bound its cost, scrapes that come together
// share an answer, and any beyond maxGathers wait.
func (m *Metrics) Handler() http.Handler {
	var answers share.Cache[share.Body]
	gathers := rate.NewLimiter(maxGathers, maxGathers)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		answer, err := answers.Get(r.Context(), share.Key{}, func() (share.Body, error) {
			if err := gathers.Wait(r.Context()); err != nil {
				return share.Body{}, err
			}
			return m.encode()
		})
		if err != nil {
			http.Error(w, err.Error(), http.StatusInternalServerError)
			return
		}
		w.Header().Set("Content-Type", string(expfmt.NewFormat(expfmt.TypeTextPlain)))
		_, _ = w.Write(answer.Negotiate(w, r)) // it fails only if the client has gone
	})
}

func (m *Metrics) encode() (share.Body, error) {
	families, err := prometheus.Gatherers{m.registry, m.process}.Gather()
	var text bytes.Buffer
	for _, family := range families {
		_, writeErr := expfmt.MetricFamilyToText(&text, family)
		err = cmp.Or(err, writeErr)
	}
	return share.NewBody(text.Bytes()), err
}
