package rating

import "math"

// z95 is how many standard errors a 95% interval reaches to each side.
const z95 = 1.959964

// Sample counts trials by their score, in even steps from none to all. Games
// have three counts: losses, draws and wins. Pairs of games from one opening
// have five, for 0 to 2 points.
type Sample []int

// Size returns the number of trials.
func (s Sample) Size() (trials int) {
	for _, count := range s {
		trials += count
	}
	return trials
}

// Score returns the mean, from 0 to 1. It is NaN for no trials.
func (s Sample) Score() float64 {
	mean, _ := moments(s.weights(0))
	return mean
}

// Elo returns the difference in strength that the score stands for, and half the
// width of its 95% interval. Either is infinite or NaN where the sample cannot
// bound it, as after a clean sweep.
func (s Sample) Elo() (elo, margin float64) {
	mean, reach := s.Score(), z95*s.standardError()
	return eloOf(mean), (eloOf(mean+reach) - eloOf(mean-reach)) / 2
}

// SweepBound returns the least Elo at which winning every one of the trials has
// a chance of 5%.
func (s Sample) SweepBound() float64 {
	return eloOf(math.Pow(0.05, 1/float64(s.Size())))
}

// Superiority returns the likelihood, from 0 to 1, that the side which scored
// this is the stronger.
func (s Sample) Superiority() float64 {
	lead := s.Score() - 0.5
	if lead == 0 || s.Size() == 0 {
		return 0.5
	}
	deviations := lead / s.standardError()
	if math.IsInf(deviations, 0) { // every trial scored the same, so only count them, as a sign test does
		deviations = math.Copysign(math.Sqrt(float64(s.Size())), lead)
	}
	return math.Erfc(-deviations/math.Sqrt2) / 2
}

func (s Sample) standardError() float64 {
	_, variance := moments(s.weights(0))
	return math.Sqrt(variance / float64(s.Size()))
}

// weights returns the counts, none less than floor.
func (s Sample) weights(floor float64) []float64 {
	weights := make([]float64, len(s))
	for i, count := range s {
		weights[i] = max(floor, float64(count))
	}
	return weights
}

func moments(weights []float64) (mean, variance float64) {
	var total float64
	for i, weight := range weights {
		total += weight
		mean += weight * scoreAt(i, weights)
	}
	mean /= total
	for i, weight := range weights {
		off := scoreAt(i, weights) - mean
		variance += weight * off * off / total
	}
	return mean, variance
}

func scoreAt(i int, weights []float64) float64 {
	return float64(i) / float64(len(weights)-1)
}

func eloOf(score float64) float64 {
	return 400 * math.Log10(score/(1-score))
}
