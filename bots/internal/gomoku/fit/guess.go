package main

import (
	"math/rand/v2"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
)

// guess returns the weights that the first generation plays with. A pattern has the sum of a
// number for each of its shapes. Its features tell of twos, threes, pairs of lines and fours,
// and the network makes nothing of them yet.
func guess() *gomoku.Weights {
	var (
		worth    = [...]int{0, 1, 2, 3, 8, 16, 20, 24, 40, 100, 120, 130, 300, 600}
		priority = [...]int{0, 10, 20, 30, 60, 140, 160, 180, 200, 400, 450, 400, 900, 1500}
		twos     = [14]int{4: 10, 20, 20, 20}
		threes   = [14]int{8: 50, 100, 100, 100}
		pairs    = [14]int{5: 100, 100, 100, 200, 600, 600, 600}
		fours    = [14]int{8: 100, 100, 100, 300}
	)
	w := &gomoku.Weights{Patterns: map[gomoku.Pattern]gomoku.Weight{}}
	for _, p := range patterns {
		shapes := shapesOf(p)
		best, second := shapes[3], shapes[2]
		weight := gomoku.Weight{Features: [...]int{twos[best], threes[best], pairs[second], fours[best]}}
		for _, shape := range shapes {
			weight.OnTurn += worth[shape]
			weight.Attack += priority[shape]
		}
		weight.OffTurn, weight.Defence = weight.OnTurn, weight.Attack*2/3
		w.Patterns[p] = weight
	}
	random := rand.New(rand.NewPCG(1, 1))
	for i := range w.Neurons {
		for j := range w.Neurons[i].In {
			w.Neurons[i].In[j] = random.IntN(gomoku.ScoreUnit) - gomoku.ScoreUnit/2
		}
	}
	return w
}
