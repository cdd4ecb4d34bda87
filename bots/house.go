package bots

import (
	"cmp"
	"fmt"
	"strings"
	"time"
)

// Options are the settings of a house bot.
type Options struct {
	// Seed decides among equal moves. With the same seed and a budget in Nodes,
	// a bot makes the same move in the same position.
	Seed uint64

	// Think is the most time for a move, and one second if zero. A context's
	// deadline can shorten it.
	Think time.Duration

	// Nodes, if above zero, is the budget in positions, in place of Think.
	Nodes int
}

func (o Options) think() time.Duration {
	return cmp.Or(o.Think, time.Second)
}

// HouseNames returns the names of the built-in strategies, weakest first.
func HouseNames() []string {
	return []string{"random", "easy", "medium", "hard", "nightmare"}
}

// House returns the built-in strategy of that name.
func House(name string, options Options) (Strategy, error) {
	switch name {
	case "random":
		return random{options.Seed}, nil
	case "easy":
		return easy{options}, nil
	case "medium":
		return medium{options}, nil
	case "hard":
		return hard{options}, nil
	case "nightmare":
		return nightmare{options}, nil
	}
	return nil, fmt.Errorf("there is no bot %q: choose from %s", name, strings.Join(HouseNames(), ", "))
}
