package rating

import "math"

// Pairing is the games between two players, as the first of them scored.
type Pairing struct {
	First, Second int

	// The two games from one opening are correlated, so they are one trial. Both
	// arrays count trials by their half points.
	Pairs   [5]int
	Singles [3]int // games that are not part of a pair

	// Copies is the share of the games, from 0 to 1, that repeat another. They count in
	// the mean score, since random players repeat their likeliest games most. The
	// evidence for that score is only as much as the distinct games give.
	Copies float64
}

// Games returns the number of games, with the copies.
func (p *Pairing) Games() int {
	return 2*Sample(p.Pairs[:]).Size() + Sample(p.Singles[:]).Size()
}

// upset returns the most that the player who is behind has scored in one trial, up to a point.
func (p *Pairing) upset() float64 {
	var first, second float64
	for _, trials := range [...][]int{p.Singles[:], p.Pairs[:]} {
		for halves, count := range trials {
			if count > 0 {
				first, second = max(first, float64(halves)/2), max(second, float64(len(trials)-1-halves)/2)
			}
		}
	}
	return min(first, second, 1)
}

// evidence returns the number of distinct games.
func (p *Pairing) evidence() float64 {
	return float64(p.Games()) * (1 - p.Copies)
}

// surplus returns the sum over the trials of their points beyond an expected score
// for each game, and the sum of the squares.
func (p *Pairing) surplus(expected float64) (sum, squares float64) {
	for i, trials := range [...][]int{p.Singles[:], p.Pairs[:]} {
		for halves, count := range trials {
			off := float64(halves)/2 - float64(i+1)*expected
			sum += float64(count) * off
			squares += float64(count) * off * off
		}
	}
	return sum * (1 - p.Copies), squares * (1 - p.Copies)
}

// Superiority returns the likelihood, from 0 to 1, that the first player is the
// stronger. It measures the lead by the variance that equal players would have, with
// that of one more half point, so a few trials that agree are no certainty.
func (p *Pairing) Superiority() float64 {
	lead, squares := p.surplus(0.5)
	return math.Erfc(-lead/math.Sqrt(2*(squares+0.25))) / 2
}

// LogLikelihoodRatio is [Sample.LogLikelihoodRatio] of the pairs, less the copies.
func (p *Pairing) LogLikelihoodRatio(elo0, elo1 float64) float64 {
	return Sample(p.Pairs[:]).LogLikelihoodRatio(elo0, elo1) * (1 - p.Copies)
}
