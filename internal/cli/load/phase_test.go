package load

import (
	"math/rand/v2"
	"slices"
	"testing"
	"time"
)

func TestQuantilesAreNeverLowAndWithinOnePercent(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	p := newPhase(0, 0, 0)
	var all []time.Duration
	for range 1024 {
		d := time.Duration(random.Int64N(1 << random.IntN(50)))
		p.record(d)
		all = append(all, d)
	}
	slices.Sort(all)
	for i, want := range all {
		if got := p.quantile(float64(i+1) / 1024); got < want || got > want+want/100 {
			t.Fatalf("duration %d is %v, want %v", i+1, got, want)
		}
	}
}
