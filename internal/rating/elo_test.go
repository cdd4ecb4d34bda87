package rating

import (
	"math"
	"testing"
)

// The figures in this file are those of fastchess's tests (Disservin/fastchess).

func TestEloAgreesWithFastchessButForThePrior(t *testing.T) {
	for _, c := range []struct {
		pairing          Pairing
		elo, margin, los float64
	}{
		{Pairing{Singles: [3]int{96, 111, 136}}, 40.70, 30.43, 0.9960},
		{Pairing{Pairs: [5]int{34, 54, 63, 64, 75}}, 55.58, 27.65, 1},
		{Pairing{Pairs: [5]int{332, 433, 498, 333, 334}}, -8.64, 10.33, 0.0505},
		{Pairing{Pairs: [5]int{7895, 8757, 5685, 568, 9999}}, -21.04, 2.95, 0},
	} {
		elo, margin := leadOf(c.pairing)
		if !near(elo, c.elo, 0.15) || !near(margin, c.margin, c.margin/50) || !near(c.pairing.Superiority(), c.los, 0.001) {
			t.Errorf("%v gives %v ± %v, LOS %v", c.pairing, elo, margin, c.pairing.Superiority())
		}
	}
	if los := (&Pairing{Singles: [3]int{89, 123, 76}}).Superiority(); !near(los, 0.1553, 0.002) {
		t.Errorf("the LOS is %v", los)
	}
}

func leadOf(p Pairing) (elo, margin float64) {
	p.Second = 1
	fit := NewFit(2, []Pairing{p}, nil)
	return fit.Leads([]int{1})[0], fit.Margins([]int{1})[0]
}

func TestTheSequentialTestAgreesWithFastchess(t *testing.T) {
	for _, c := range []struct {
		sample                       Sample
		elo0, elo1, ratio, tolerance float64
	}{
		{Sample{365, 16618, 36229, 16974, 390}, 0, 2, 2.25, 0.01},
		{Sample{127, 4883, 10712, 5150, 104}, -1.75, 0.25, 3.01, 0.01},
		{Sample{0, 0, 0, 0, 5550}, 0, 5, 111.82, 0.03},
	} {
		if got := c.sample.LogLikelihoodRatio(c.elo0, c.elo1); !near(got, c.ratio, c.tolerance) {
			t.Errorf("%v gives %v, want %v", c.sample, got, c.ratio)
		}
	}
}

func TestEverySmallSampleHasAFiniteRatioAndLikelihood(t *testing.T) {
	for digits := range 243 {
		sample := make(Sample, 5)
		for i := range sample {
			sample[i], digits = []int{0, 1, 500}[digits%3], digits/3
		}
		for _, leads := range [][2]float64{{0, 5}, {-200, 200}, {199, 200}} {
			ratio, los := sample.LogLikelihoodRatio(leads[0], leads[1]), (&Pairing{Pairs: [5]int(sample)}).Superiority()
			if !near(ratio, 0, 1e5) || !near(los, 0.5, 0.5) {
				t.Errorf("%v with %v gives a ratio of %v and a LOS of %v", sample, leads, ratio, los)
			}
		}
	}
}

func TestASweepOfTenIsRatedAsIfWithOneDraw(t *testing.T) {
	if elo, margin := leadOf(Pairing{Pairs: [5]int{4: 5}}); !near(elo, 400*math.Log10(10.5/0.5), 0.01) || !(margin > 300 && margin < elo) {
		t.Errorf("got %v ± %v", elo, margin)
	}
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance
}

func TestOneWinIsNoCertainty(t *testing.T) {
	if los := (&Pairing{Singles: [3]int{2: 1}}).Superiority(); !near(los, 0.7602, 0.0001) {
		t.Errorf("got %v", los)
	}
}
