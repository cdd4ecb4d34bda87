package rating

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
