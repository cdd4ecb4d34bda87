package rating

import "math"

// DecisiveRatio is how far from zero a log-likelihood ratio must be to settle a
// test that errs 5% of the time each way: ln(0.95/0.05).
const DecisiveRatio = 2.9444389791664403

// minCount replaces a count of zero, whose logarithm would be infinite.
const minCount = 0.001

// LogLikelihoodRatio returns the evidence of a sample of pairs for a lead of elo1
// against one of elo0. This is Michel Van den Bergh's generalized sequential
// probability ratio test, with both leads in normalized Elo.
func (s Sample) LogLikelihoodRatio(elo0, elo1 float64) (ratio float64) {
	if s.Size() == 0 {
		return 0
	}
	counts := s.weights(minCount)
	null, alternative := mostLikely(counts, elo0), mostLikely(counts, elo1)
	for i, count := range counts {
		ratio += count * math.Log(alternative[i]/null[i])
	}
	return ratio
}

// mostLikely returns the distribution that best explains the counts, of those
// whose mean is as many deviations above a half as the lead says. That condition
// is not linear, so it is linearised and solved repeatedly.
func mostLikely(counts []float64, elo float64) []float64 {
	deviations := elo * math.Ln10 / 800 * math.Sqrt2
	guess, slopes := make([]float64, len(counts)), make([]float64, len(counts))
	for i := range guess {
		guess[i] = 1
	}
	for range 10 {
		mean, variance := moments(guess)
		for i := range slopes {
			off := scoreAt(i, counts) - mean
			slopes[i] = scoreAt(i, counts) - 0.5 - deviations*math.Sqrt(variance)*(1+off*off/variance)/2
		}
		multiplier := lagrangeMultiplier(counts, slopes)
		for i := range guess {
			guess[i] = counts[i] / (1 + multiplier*slopes[i])
		}
	}
	return guess
}

// lagrangeMultiplier bisects for the Lagrange multiplier at which the slopes average
// zero, between the poles where a probability would turn negative.
func lagrangeMultiplier(counts, slopes []float64) float64 {
	least, most := -1e-9, 1e-9
	for _, slope := range slopes {
		least, most = min(least, slope), max(most, slope)
	}
	low, high := -1/most, -1/least
	for range 80 {
		multiplier, average := (low+high)/2, 0.0
		for i, slope := range slopes {
			average += counts[i] * slope / (1 + multiplier*slope)
		}
		if average > 0 {
			low = multiplier
		} else {
			high = multiplier
		}
	}
	return (low + high) / 2
}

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
