package rating

import (
	"math"
	"slices"

	"gonum.org/v1/gonum/mat"
)

const (
	z95         = 1.959964 // how many standard errors a 95% interval reaches to each side
	eloPerLogit = 400 / math.Ln10

	// priorDraws is added to each player's games, shared among its opponents. It keeps a sweep finite.
	priorDraws = 1

	// ridge pulls every strength towards zero, too weakly to show. It places groups that have not met.
	ridge = 1e-6

	maxSteps  = 100
	tolerance = 1e-7 // in logits
)

// Fit is the strengths that best explain all the games of a field together, under
// Elo's logistic model with a draw as half a win.
type Fit struct {
	pairings  []Pairing
	opponents []int     // how many each player has met
	group     []int     // the same for players who are linked by games
	strengths []float64 // in logits
	curvature mat.Cholesky
}

// NewFit fits the players 0 to players-1. An earlier fit of them, if not nil, makes it quicker.
func NewFit(players int, pairings []Pairing, earlier *Fit) *Fit {
	f := &Fit{opponents: make([]int, players), group: make([]int, players), strengths: make([]float64, players)}
	f.pairings = slices.DeleteFunc(slices.Clone(pairings), func(p Pairing) bool { return p.Games() == 0 })
	if earlier != nil {
		copy(f.strengths, earlier.strengths)
	}
	for i := range f.group {
		f.group[i] = i
	}
	for _, p := range f.pairings {
		f.opponents[p.First]++
		f.opponents[p.Second]++
		f.link(f.group[p.First], f.group[p.Second])
	}
	for range maxSteps {
		moved := f.step()
		if moved < tolerance {
			break
		}
	}
	return f
}

func (f *Fit) link(group, other int) {
	if group == other {
		return
	}
	for i := range f.group {
		if f.group[i] == other {
			f.group[i] = group
		}
	}
}

// step takes one step of Newton's method, and returns the most that it wanted to change a lead.
func (f *Fit) step() (longest float64) {
	n := len(f.strengths)
	slope, curvature := make([]float64, n), mat.NewSymDense(n, nil)
	for i, strength := range f.strengths {
		slope[i] = -ridge * strength
		curvature.SetSym(i, i, ridge)
	}
	for i := range f.pairings {
		p := &f.pairings[i]
		expected, draws := f.expected(p), priorDraws*f.priorShare(p)
		surplus, _ := p.surplus(expected)
		surplus += draws * (0.5 - expected)
		slope[p.First] += surplus
		slope[p.Second] -= surplus
		addBetween(curvature, p, (p.evidence()+draws)*expected*(1-expected))
	}
	var step mat.VecDense
	f.curvature.Factorize(curvature)                             // the ridge makes it positive definite
	_ = f.curvature.SolveVecTo(&step, mat.NewVecDense(n, slope)) // the error only warns of lost digits
	for _, p := range f.pairings {
		longest = max(longest, math.Abs(step.AtVec(p.First)-step.AtVec(p.Second)))
	}
	damping := 1.0
	if longest > 0.1 {
		damping = math.Log1p(longest) / longest // a step this long never overshoots
	}
	for i := range f.strengths {
		f.strengths[i] += damping * step.AtVec(i)
	}
	return longest
}

func (f *Fit) expected(p *Pairing) float64 {
	return 1 / (1 + math.Exp(f.strengths[p.Second]-f.strengths[p.First]))
}

// priorShare is the part of its players' priors that falls to a pairing.
func (f *Fit) priorShare(p *Pairing) float64 {
	return (1/float64(f.opponents[p.First]) + 1/float64(f.opponents[p.Second])) / 2
}

// addBetween adds a weight on the difference between a pairing's players.
func addBetween(m *mat.SymDense, p *Pairing, weight float64) {
	m.SetSym(p.First, p.First, m.At(p.First, p.First)+weight)
	m.SetSym(p.Second, p.Second, m.At(p.Second, p.Second)+weight)
	m.SetSym(p.First, p.Second, m.At(p.First, p.Second)-weight)
}

// Rated returns the players who have a game.
func (f *Fit) Rated() (players []int) {
	for i, met := range f.opponents {
		if met > 0 {
			players = append(players, i)
		}
	}
	return players
}

// Leads returns each player's lead in Elo over the mean of some rated players. It is
// NaN for one who has no game.
func (f *Fit) Leads(over []int) []float64 {
	var mean float64
	for _, i := range over {
		mean += f.strengths[i] / float64(len(over))
	}
	leads := slices.Repeat([]float64{math.NaN()}, len(f.strengths))
	for _, i := range f.Rated() {
		leads[i] = (f.strengths[i] - mean) * eloPerLogit
	}
	return leads
}

// Margins returns half the width of the 95% interval of each of the [Fit.Leads]. It is
// NaN for a player whom no chain of games links to all of over.
//
// This is the sandwich estimate: the variance of each pairing's score is measured from
// its trials, so draws and biased openings narrow it, and correlated games widen it.
func (f *Fit) Margins(over []int) []float64 {
	n := len(f.strengths)
	noise := mat.NewSymDense(n, nil)
	for i := range f.pairings {
		p := &f.pairings[i]
		expected := f.expected(p)
		_, squares := p.surplus(expected)
		addBetween(noise, p, squares+f.priorShare(p)*priorSquares(p, expected))
	}
	contrasts := mat.NewDense(n, n, nil) // column i is player i less the mean
	for i := range n {
		for _, j := range over {
			contrasts.Set(j, i, -1/float64(len(over)))
		}
		contrasts.Set(i, i, contrasts.At(i, i)+1)
	}
	var influence, spread mat.Dense
	_ = f.curvature.SolveTo(&influence, contrasts) // as in step
	spread.Mul(noise, &influence)

	margins := slices.Repeat([]float64{math.NaN()}, n)
	for _, i := range f.Rated() {
		if !slices.ContainsFunc(over, func(j int) bool { return f.group[j] != f.group[i] }) {
			margins[i] = z95 * eloPerLogit * math.Sqrt(max(0, mat.Dot(influence.ColView(i), spread.ColView(i))))
		}
	}
	return margins
}

// priorSquares is added to the squared errors, since a few trials often agree by chance.
// Between equals it is what eight decisive games give. A lopsided score gets more, since
// the few points that were dropped say little of how rare they are. The numbers
// are chosen for the coverage that the tests simulate.
func priorSquares(p *Pairing, expected float64) float64 {
	lopsided := math.Pow(math.Abs(2*expected-1), 3)
	return 0.3 + 28*square(expected*(1-expected)) + 4.5*lopsided*square(p.upset())
}
