package tournament

import "github.com/tictactoe/tictactoe/protocol"

// Format is the way that entrants are paired. Each has a file, and a place in the
// two lists below.
type Format string

var formats = map[Format]format{RoundRobin: roundRobin{}, Gauntlet: gauntlet{}, Swiss: swiss{}, Knockout: knockout{}, Arena: arena{}}

const formatNames = "round-robin, gauntlet, swiss, knockout or arena"

// format is all that differs between formats. One that embeds [formatDefaults] needs
// only matches and stages.
type format interface {
	// matches returns how many there are in all, without tie-breaks.
	matches(s Settings) int

	// stages yields the schedule. A stage's games are in the table when yield returns.
	stages(t *Table, yield func(stage) bool)

	// chosenRounds returns Settings.Rounds or its default, or refuses it.
	chosenRounds(s Settings) (int, error)
	rounds(s Settings) int
	allowsSPRT() bool

	// Entrants who went out in the same round, or not at all, are ranked by these.
	strength(t *Table, entrant int) float64
	points(t *Table, entrant int) float64
	tieBreak(t *Table, entrant int) (value float64, used bool)
}

// formatDefaults is a format of one round, ranked by the points of its games alone.
type formatDefaults struct{}

func (formatDefaults) rounds(Settings) int                  { return 1 }
func (formatDefaults) allowsSPRT() bool                     { return true }
func (formatDefaults) strength(*Table, int) float64         { return 0 }
func (formatDefaults) points(t *Table, i int) float64       { return t.entrants[i].Points() }
func (formatDefaults) tieBreak(*Table, int) (float64, bool) { return 0, false }

func (formatDefaults) chosenRounds(s Settings) (int, error) {
	if s.Rounds != 0 {
		return s.Rounds, protocol.BadRequest.Errorf("Only a Swiss has a number of rounds to choose.")
	}
	return 0, nil
}

func (f Format) check() error {
	if _, known := formats[f]; !known {
		return protocol.BadRequest.Errorf("The format must be %s, not %.40q.", formatNames, f)
	}
	return nil
}

// planned returns the number of games, without tie-breaks or an early stop.
func (s Settings) planned() int {
	return formats[s.Format].matches(s) * s.Games
}
