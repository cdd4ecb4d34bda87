package ladder

import (
	"math"
	"slices"
	"time"
)

const (
	// unknownError stands for the error of a version that has no rating yet.
	unknownError = 800

	// houseError is the error below which a house bot asks for no games of its own.
	houseError = 60

	// leastInterest keeps every opponent possible, so that a wrong rating is found out.
	leastInterest = 0.002
)

// Choose returns as many new pairs as can begin. For each, a version is drawn by the
// variance of its rating, and then an opponent by how much their games would tell.
//
// A guest plays one pair at a time, on any board. So do the house's bots among themselves.
func (l *Ladder) Choose(now time.Time) (chosen []Pair) {
	l.refit()
	free := l.versionsWhere(func(e *entry) bool { return e.entrant != nil && !now.Before(e.barredUntil) })
	askers := slices.DeleteFunc(slices.Clone(free), func(e *entry) bool {
		return now.Before(e.restsUntil) || e.House && e.uncertainty() < houseError
	})
	for len(askers) > 0 && len(l.playing) < l.limits.Pairs {
		asker := l.draw(askers, func(e *entry) float64 { return square(max(1, e.uncertainty())) })
		askers = slices.DeleteFunc(askers, func(e *entry) bool { return e == asker })
		busy := l.load()
		possible := slices.DeleteFunc(slices.Clone(free), func(e *entry) bool { return !l.canMeet(asker, e, busy) })
		if len(possible) == 0 {
			continue
		}
		opponent := l.draw(possible, func(e *entry) float64 { return l.interest(asker, e) })
		l.lastPair++
		p := Pair{Number: l.lastPair, First: asker.Number, Second: opponent.Number}
		chosen, l.playing, l.changedPairs = append(chosen, p), append(l.playing, p), append(l.changedPairs, p)
	}
	return chosen
}

// load is what the pairs in play take up.
type load struct {
	guests     map[string]bool // by player
	searching  int
	amongHouse bool
}

func (l *Ladder) load() load {
	busy := load{guests: map[string]bool{}}
	for _, p := range l.playing {
		a, b := l.version(p.First), l.version(p.Second)
		busy.guests[a.Player.ID], busy.guests[b.Player.ID] = !a.House, !b.House
		busy.amongHouse = busy.amongHouse || a.House && b.House
		if a.searches() || b.searches() {
			busy.searching++
		}
	}
	return busy
}

func (e *entry) searches() bool {
	return e.entrant != nil && e.entrant.Searches
}

// canMeet lets the house's bots ask only each other, so that a guest's games are those that
// tell most about guests. One of the two must be on the scale, so that both then are.
func (l *Ladder) canMeet(asker, other *entry, busy load) bool {
	switch {
	case asker == other, asker.Board != other.Board, busy.guests[asker.Player.ID], busy.guests[other.Player.ID]:
		return false
	case asker.House && (!other.House || busy.amongHouse):
		return false
	case (asker.searches() || other.searches()) && busy.searching >= l.limits.Searching:
		return false
	}
	return asker.onScale() || other.onScale()
}

func (e *entry) onScale() bool {
	return e.linked || e.isAnchor()
}

func (e *entry) uncertainty() float64 {
	switch {
	case e.isAnchor():
		return 0
	case !e.linked:
		return unknownError
	default:
		return float64(e.Estimate.Error)
	}
}

func (e *entry) likelyRating() float64 {
	if e.Estimate == nil {
		return AnchorRating
	}
	return float64(e.Estimate.Rating)
}

// interest is higher for a game whose result is in doubt, for an opponent whose rating is
// too, and for two whose games have not been repeats.
func (l *Ladder) interest(asker, other *entry) float64 {
	blur := math.Hypot(1, math.Hypot(asker.uncertainty(), other.uncertainty())/600)
	expected := 1 / (1 + math.Pow(10, (other.likelyRating()-asker.likelyRating())/blur/400))
	fresh := 1.0
	if s := l.scores[between(asker.Number, other.Number)]; s != nil {
		fresh -= s.pairing(0, 1).Copies
	}
	return leastInterest + square(4*expected*(1-expected))*(1+other.uncertainty()/200)*fresh
}

// draw returns one of some versions, each as often as its share of the weights.
func (l *Ladder) draw(among []*entry, weight func(*entry) float64) (drawn *entry) {
	total := 0.0
	for _, e := range among {
		w := weight(e)
		total += w
		if l.random.Float64()*total < w {
			drawn = e
		}
	}
	return drawn
}

func square(x float64) float64 { return x * x }
