// Fit writes the weights of package gomoku. It starts from a guess. In each generation the
// engine plays itself, and the weights are then fitted to those games. Everything is seeded
// and bounded in nodes, so it writes the same file each time on one kind of processor.
//
//	go run ./bots/internal/gomoku/fit
package main

import (
	"flag"
	"log"
	"slices"

	"github.com/tictactoe/tictactoe/internal/atomicfile"
)

// generation is one round of games and fitting.
type generation struct {
	games, nodes int
}

var generations = []generation{{1500, 200}, {2000, 500}, {4000, 1000}, {10_000, 2000}, {12_000, 3000}, {12_000, 3000}}

// pooled is how many of the latest generations the estimate is fitted to.
const pooled = 3

func main() {
	file := flag.String("out", "bots/internal/gomoku/weights.txt", "the file to write, after each generation")
	flag.Parse()
	if err := fit(*file, generations); err != nil {
		log.Fatal(err)
	}
}

func fit(file string, generations []generation) error {
	weights := guess()
	var latest [][]position // the newest first, so that those held out are new to the weights
	for i, g := range generations {
		positions, choices := selfPlay(weights.Model(), g, uint64(i+1))
		log.Printf("generation %d: %d positions and %d choices", i+1, len(positions), len(choices))
		latest = append([][]position{positions}, latest[:min(len(latest), pooled-1)]...)
		fitEstimate(weights, slices.Concat(latest...))
		fitPriorities(weights, choices)
		if err := atomicfile.WriteFile(file, []byte(weights.String()), 0o644); err != nil {
			return err
		}
	}
	return nil
}
