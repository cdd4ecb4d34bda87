package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"testing"

	"gonum.org/v1/gonum/stat/distuv"
)

// model makes up games as BayesElo describes them. All its fields are in Elo.
type model struct {
	lead  float64 // of the first player
	draws float64 // 200 makes equals draw half of their games, and 500 nine in ten
	forX  float64 // what every opening gives X
	suits float64 // what half of the openings give one player, and half the other
}

func models(leads ...float64) (all []model) {
	for _, lead := range leads {
		for _, draws := range []float64{0, 200, 500} {
			all = append(all, model{lead, draws, 0, 0}, model{lead, draws, 400, 0}, model{lead, draws, 0, 200})
		}
	}
	return all
}

// pairChances returns the chance of each number of half points in a pair.
func (m model) pairChances() (chances [5]float64) {
	game := func(lead float64) [3]float64 {
		win, loss := 1/(1+math.Exp((m.draws-lead)/eloPerLogit)), 1/(1+math.Exp((m.draws+lead)/eloPerLogit))
		return [3]float64{loss, max(0, 1-win-loss), win}
	}
	for _, lead := range []float64{m.lead - m.suits, m.lead + m.suits} {
		for i, asX := range game(lead + m.forX) {
			for j, asO := range game(lead - m.forX) {
				chances[i+j] += asX * asO / 2
			}
		}
	}
	return chances
}

// trueElo returns the lead that the expected score stands for.
func (m model) trueElo() float64 {
	chances := m.pairChances()
	score, _ := moments(chances[:])
	return eloPerLogit * math.Log(score/(1-score))
}

func playPairs(random *rand.Rand, chances [5]float64, pairs int) (counts [5]int) {
	rest := 1.0
	for i, chance := range chances[:4] {
		if pairs > 0 && chance > 0 {
			counts[i] = int(distuv.Binomial{N: float64(pairs), P: min(1, chance/rest), Src: random}.Rand())
		}
		pairs, rest = pairs-counts[i], rest-chance
	}
	counts[4] = pairs
	return counts
}

func TestIntervalsCoverTheTruthFromFourGamesToAThousand(t *testing.T) {
	const runs = 2000
	for _, games := range []int{4, 6, 10, 20, 100, 1000} {
		t.Run(fmt.Sprint(games, " games"), func(t *testing.T) {
			if testing.Short() && games == 1000 {
				t.Skip("it takes two seconds")
			}
			t.Parallel()
			random, fitted, least := rand.New(rand.NewPCG(1, uint64(games))), map[[5]int][2]float64{}, 1.0
			for _, m := range models(0, 100, 300, 600) {
				chances, truth, covered := m.pairChances(), m.trueElo(), 0.0
				for range runs {
					pairs := playPairs(random, chances, games/2)
					if _, known := fitted[pairs]; !known {
						elo, margin := leadOf(Pairing{Pairs: pairs})
						fitted[pairs] = [2]float64{elo, margin}
					}
					if near(fitted[pairs][0], truth, fitted[pairs][1]) {
						covered++
					}
				}
				least = min(least, covered/runs)
				if covered/runs < 0.93 {
					t.Errorf("%+v is covered in %.3f of runs", m, covered/runs)
				}
			}
			t.Logf("the least coverage is %.3f", least)
		})
	}
}

func TestEqualPlayersSeldomLookUnequal(t *testing.T) {
	const runs = 10_000
	random := rand.New(rand.NewPCG(2, 0))
	for _, games := range []int{4, 10, 100} {
		most := 0.0
		for _, m := range models(0) {
			chances, sure := m.pairChances(), 0.0
			for range runs {
				p := Pairing{Pairs: playPairs(random, chances, games/2)}
				if !near(p.Superiority(), 0.5, 0.475) {
					sure++
				}
			}
			most = max(most, sure/runs)
		}
		t.Logf("at %d games the LOS is beyond 2.5%% or 97.5%% in at most %.3f of runs", games, most)
		if most > 0.055 {
			t.Fail()
		}
	}
}

func TestIntervalsCoverTheTruthInAField(t *testing.T) {
	const players, runs = 8, 150
	random := rand.New(rand.NewPCG(3, 0))
	for name, meet := range map[string]func(i, j int) bool{
		"round robin": func(int, int) bool { return true },
		"gauntlet":    func(i, _ int) bool { return i == 0 },
		"neighbours":  func(i, j int) bool { return j-i <= 2 },
	} {
		for _, games := range []int{2, 10, 200} {
			covered := 0.0
			for range runs {
				var truth [players]float64
				var pairings []Pairing
				for j := range players {
					truth[j] = 150 * random.NormFloat64()
					for i := range j {
						if meet(i, j) {
							pairings = append(pairings, Pairing{First: i, Second: j, Pairs: playPairs(random, model{lead: truth[i] - truth[j]}.pairChances(), games/2)})
						}
					}
				}
				fit := NewFit(players, pairings, nil)
				leads, margins := fit.Leads([]int{0}), fit.Margins([]int{0})
				for i := 1; i < players; i++ {
					if near(leads[i], truth[i]-truth[0], margins[i]) {
						covered += 1.0 / (players - 1) / runs
					}
				}
			}
			t.Logf("%s, %d games a pairing: %.3f", name, games, covered)
			if covered < 0.93 {
				t.Fail()
			}
		}
	}
}

func BenchmarkFitOf256(b *testing.B) {
	random := rand.New(rand.NewPCG(4, 0))
	var pairings []Pairing
	for j := range 256 {
		for i := range j {
			pairings = append(pairings, Pairing{First: i, Second: j, Pairs: playPairs(random, model{lead: 4 * float64(j-i)}.pairChances(), 1)})
		}
	}
	earlier := NewFit(256, pairings[:len(pairings)-100], nil)
	for b.Loop() {
		fit := NewFit(256, pairings, earlier)
		fit.Margins(fit.Rated())
	}
}
