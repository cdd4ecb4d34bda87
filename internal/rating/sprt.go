package rating

import "math"

// DecisiveRatio is how far from zero a log-likelihood ratio must be to settle a
// test that errs 5% of the time each way: ln(0.95/0.05).
const DecisiveRatio = 2.9444389791664403

// unseen stands in for a count of zero, which no hypothesis could explain away.
const unseen = 0.001

// LogLikelihoodRatio returns the evidence of a sample of pairs for a lead of elo1
// against one of elo0. This is Michel Van den Bergh's generalized sequential
// probability ratio test, with both leads in normalized Elo.
func (s Sample) LogLikelihoodRatio(elo0, elo1 float64) (ratio float64) {
	if s.Size() == 0 {
		return 0
	}
	seen := s.weights(unseen)
	null, alternative := likeliest(seen, elo0), likeliest(seen, elo1)
	for i, count := range seen {
		ratio += count * math.Log(alternative[i]/null[i])
	}
	return ratio
}

// likeliest returns the distribution that best explains the counts, of those
// whose mean is as many deviations above a half as the lead says. That condition
// is not linear, so it is met to first order again and again.
func likeliest(seen []float64, elo float64) []float64 {
	deviations := elo * math.Ln10 / 800 * math.Sqrt2
	guess, slopes := make([]float64, len(seen)), make([]float64, len(seen))
	for i := range guess {
		guess[i] = 1
	}
	for range 10 {
		mean, variance := moments(guess)
		for i := range slopes {
			off := scoreAt(i, seen) - mean
			slopes[i] = scoreAt(i, seen) - 0.5 - deviations*math.Sqrt(variance)*(1+off*off/variance)/2
		}
		tilt := balancingTilt(seen, slopes)
		for i := range guess {
			guess[i] = seen[i] / (1 + tilt*slopes[i])
		}
	}
	return guess
}

// balancingTilt bisects for the Lagrange multiplier at which the slopes average
// zero, between the poles where a probability would turn negative.
func balancingTilt(seen, slopes []float64) float64 {
	least, most := -1e-9, 1e-9
	for _, slope := range slopes {
		least, most = min(least, slope), max(most, slope)
	}
	low, high := -1/most, -1/least
	for range 80 {
		tilt, average := (low+high)/2, 0.0
		for i, slope := range slopes {
			average += seen[i] * slope / (1 + tilt*slope)
		}
		if average > 0 {
			low = tilt
		} else {
			high = tilt
		}
	}
	return (low + high) / 2
}
