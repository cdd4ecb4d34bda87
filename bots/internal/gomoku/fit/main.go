// Fit writes the weights of package gomoku. It starts from a guess. In each generation the
// engine plays itself, and the weights are then fitted to those games. Everything is seeded
// and bounded in nodes, so it writes the same file each time on one kind of processor.
//
//	go run ./bots/internal/gomoku/fit
package main

import (
	"flag"
	"log"
	"os"

	"github.com/tictactoe/tictactoe/bots/internal/gomoku"
	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// generation is one round of games and fitting.
type generation struct {
	games, nodes int
}

var generations = []generation{{1500, 200}, {2500, 400}, {3000, 1000}}

func main() {
	file := flag.String("file", "bots/internal/gomoku/weights.txt", "the weights, which are written after each generation")
	from := flag.Int("from", 1, "the first generation; after the first, it goes on from the file")
	to := flag.Int("to", len(generations), "the last generation")
	flag.Parse()
	if *from < 1 || *to > len(generations) {
		log.Fatalf("the generations are 1 to %d", len(generations))
	}
	if err := run(*file, *from, *to); err != nil {
		log.Fatal(err)
	}
}

func run(file string, from, to int) error {
	weights := guess()
	if from > 1 {
		text, err := os.ReadFile(file)
		if err != nil {
			return err
		}
		weights, err = gomoku.ParseWeights(string(text))
		if err != nil {
			return err
		}
	}
	for number := from; number <= to; number++ {
		generations[number-1].improve(weights, uint64(number))
		if err := atomicfile.WriteFile(file, []byte(weights.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}

func (g generation) improve(weights *gomoku.Weights, seed uint64) {
	positions, choices := selfPlay(weights.Model(), g, seed)
	log.Printf("generation %d: %d positions and %d choices", seed, len(positions), len(choices))
	fitEstimate(weights, positions)
	fitPriorities(weights, choices)
}
