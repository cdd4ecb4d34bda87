package rating

import (
	"math"
	"testing"
)

// The figures in this file are those of fastchess's tests (Disservin/fastchess).

func TestEloAgreesWithFastchess(t *testing.T) {
	for _, c := range []struct {
		sample                  Sample
		score, elo, margin, los float64
	}{
		{Sample{96, 111, 136}, 0.558, 40.70, 30.43, 0.9960},
		{Sample{34, 54, 63, 64, 75}, 0.579, 55.58, 27.65, 1},
		{Sample{332, 433, 498, 333, 334}, 0.488, -8.64, 10.33, 0.0505},
		{Sample{7895, 8757, 5685, 568, 9999}, 0.470, -21.04, 2.95, 0},
	} {
		elo, margin := c.sample.Elo()
		if !near(c.sample.Score(), c.score, 0.001) || !near(elo, c.elo, 0.01) || !near(margin, c.margin, 0.01) ||
			!near(c.sample.Superiority(), c.los, 0.0001) {
			t.Errorf("%v scores %v: %v ± %v, LOS %v", c.sample, c.sample.Score(), elo, margin, c.sample.Superiority())
		}
	}
	if los := (Sample{89, 123, 76}).Superiority(); !near(los, 0.1553, 0.0001) {
		t.Errorf("the LOS is %v", los)
	}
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
			ratio, los := sample.LogLikelihoodRatio(leads[0], leads[1]), sample.Superiority()
			if !near(ratio, 0, 1e5) || !near(los, 0.5, 0.5) {
				t.Errorf("%v with %v gives a ratio of %v and a LOS of %v", sample, leads, ratio, los)
			}
		}
	}
}

func TestASweepOfTenBoundsTheScoreAt74Percent(t *testing.T) {
	if bound := (Sample{0, 0, 0, 0, 10}).SweepBound(); !near(bound, 182.7, 0.1) {
		t.Errorf("got %v", bound)
	}
}

func near(got, want, tolerance float64) bool {
	return math.Abs(got-want) <= tolerance
}

func TestOneWinIsNoCertainty(t *testing.T) {
	if los := (Sample{0, 0, 1}).Superiority(); !near(los, 0.8413, 0.0001) {
		t.Errorf("got %v", los)
	}
}
