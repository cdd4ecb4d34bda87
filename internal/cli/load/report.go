package load

import (
	"encoding/json"
	"fmt"
	"io"
	"strings"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/console"
)

// Report is what a run measured. Only its errors include setup and warm-up.
type Report struct {
	Connections    int     `json:"connections"`
	Seconds        float64 `json:"seconds"`
	Moves          int     `json:"moves"` // that reached the opponent
	MovesPerSecond float64 `json:"movesPerSecond"`
	Behind         int     `json:"behind"`     // moves that were due at the rate, and never made
	Games          int     `json:"games"`      // that ended
	Deliveries     int     `json:"deliveries"` // moves that reached a spectator, once for each

	// From a move to the opponent.
	P50Ms float64 `json:"p50Ms"`
	P99Ms float64 `json:"p99Ms"`
	MaxMs float64 `json:"maxMs"`

	Errors      int      `json:"errors"`
	FirstErrors []string `json:"firstErrors,omitempty"`
}

// add enters the counts of the phase that the matches were last in.
func (r *Report) add(p *phase, matches []*match) {
	for _, m := range matches {
		r.Games += m.counts.games
		r.Deliveries += m.counts.deliveries
		if p.rate > 0 {
			r.Behind += m.counts.due - m.counts.made
		}
	}
	r.Moves = int(p.latency.TotalCount())
	if r.Moves > 0 {
		r.Seconds = p.lastArrival.Sub(p.began).Seconds()
		if p.rate > 0 { // the last move has its share of time too
			r.Seconds = max(r.Seconds, float64(r.Moves)/p.rate)
		}
		r.MovesPerSecond = float64(r.Moves) / max(r.Seconds, time.Microsecond.Seconds())
	}
	r.P50Ms, r.P99Ms, r.MaxMs = ms(p.quantile(0.5)), ms(p.quantile(0.99)), ms(p.quantile(1))
}

func ms(d time.Duration) float64 {
	return float64(d.Microseconds()) / 1000
}

// Print writes the report, and returns [console.ErrReported] if it has errors.
func (r Report) Print(out io.Writer, asJSON bool) (err error) {
	if asJSON {
		err = json.NewEncoder(out).Encode(r)
	} else {
		_, err = fmt.Fprint(out, r)
	}
	if err == nil && r.Errors > 0 {
		return console.ErrReported
	}
	return err
}

// String returns the report as lines for a person.
func (r Report) String() string {
	var text strings.Builder
	fmt.Fprintf(&text, "connections  %d\n", r.Connections)
	fmt.Fprintf(&text, "moves        %d in %.1f s, %.0f a second\n", r.Moves, r.Seconds, r.MovesPerSecond)
	if r.Behind > 0 {
		fmt.Fprintf(&text, "behind       %d more were due\n", r.Behind)
	}
	fmt.Fprintf(&text, "games ended  %d\n", r.Games)
	if r.Deliveries > 0 {
		fmt.Fprintf(&text, "deliveries   %d to spectators\n", r.Deliveries)
	}
	fmt.Fprintf(&text, "to opponent  p50 %.2f ms, p99 %.2f ms, max %.2f ms\n", r.P50Ms, r.P99Ms, r.MaxMs)
	fmt.Fprintf(&text, "errors       %d\n", r.Errors)
	for _, message := range r.FirstErrors {
		fmt.Fprintf(&text, "  %s\n", message)
	}
	return text.String()
}
