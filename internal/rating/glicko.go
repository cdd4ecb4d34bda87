// Package rating measures strength: Glicko-2 for players who come and go, and
// Elo with its error and tests for bots in a tournament.
package rating

import (
	"math"
	"time"
)

const (
	centre = 1500
	scale  = 173.7178 // from ratings to the system's own units
	tau    = 0.5      // how fast volatility may change

	provisionalAbove = 110

	// Period is how long an absence must last to count as one rating period.
	Period = 24 * time.Hour

	maxPeriods = 36500 // fits a time.Duration
)

// Rating is an estimate of a player's strength.
type Rating struct {
	Value, Deviation, Volatility float64
}

// Newcomer is the rating of someone who has not played.
var Newcomer = Rating{centre, 350, 0.06}

// Result is one game: a Score of 1, ½ or 0 against an opponent as then rated.
type Result struct {
	Opponent Rating
	Score    float64
}

// Provisional reports whether the rating is still too unsure to go by.
func (r Rating) Provisional() bool {
	return r.Deviation > provisionalAbove
}

// AfterAbsence returns the rating after so long without a game. Each whole Period
// widens the deviation, up to a newcomer's.
func (r Rating) AfterAbsence(absence time.Duration) Rating {
	if periods := float64(absence / Period); periods > 0 {
		r.Deviation = min(math.Sqrt(square(r.Deviation)+periods*square(scale*r.Volatility)), Newcomer.Deviation)
	}
	return r
}

// EstablishedFor returns the shortest absence after which the rating is provisional.
func (r Rating) EstablishedFor() time.Duration {
	if r.Provisional() {
		return 0
	}
	periods := (square(provisionalAbove) - square(r.Deviation)) / square(scale*r.Volatility)
	return time.Duration(min(periods, maxPeriods)+1) * Period
}

// After returns the rating after one period, with at least one result. Very
// predictable results can widen the deviation, but never beyond a newcomer's.
func (r Rating) After(results ...Result) Rating {
	var information, surprise float64
	for _, result := range results {
		weight := 1 / math.Sqrt(1+3*square(result.Opponent.Deviation/scale/math.Pi))
		expected := 1 / (1 + math.Exp(-weight*(r.Value-result.Opponent.Value)/scale))
		information += square(weight) * expected * (1 - expected)
		surprise += weight * (result.Score - expected)
	}
	volatility := r.nextVolatility(1/information, surprise/information)
	variance := 1 / (1/(square(r.Deviation/scale)+square(volatility)) + information)
	return Rating{r.Value + scale*variance*surprise, min(scale*math.Sqrt(variance), Newcomer.Deviation), volatility}
}

// nextVolatility finds the root of the system's equation in ln σ², by bisection.
func (r Rating) nextVolatility(variance, improvement float64) float64 {
	prior, spread := math.Log(square(r.Volatility)), square(r.Deviation/scale)+variance
	low, high := prior-20, prior+20
	for high-low > 1e-9 {
		x := (low + high) / 2
		if e := math.Exp(x); e*(square(improvement)-spread-e)/(2*square(spread+e)) > (x-prior)/square(tau) {
			low = x
		} else {
			high = x
		}
	}
	return math.Exp(low / 2)
}

func square(x float64) float64 { return x * x }
