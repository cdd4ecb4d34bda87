package bots

import (
	"fmt"
	"strings"
)

// Options are the settings of a house bot.
type Options struct {
	// Seed decides among equal moves. With the same seed, a bot makes the same
	// move in the same position.
	Seed uint64
}

// HouseNames returns the names of the built-in strategies, weakest first.
func HouseNames() []string {
	return []string{"random"}
}

// House returns the built-in strategy of that name.
func House(name string, options Options) (Strategy, error) {
	if name == "random" {
		return random{options.Seed}, nil
	}
	return nil, fmt.Errorf("there is no bot %q: choose from %s", name, strings.Join(HouseNames(), ", "))
}
