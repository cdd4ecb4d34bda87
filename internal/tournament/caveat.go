package tournament

import (
	"fmt"
	"math"

	"github.com/tictactoe/tictactoe/internal/rating"
)

// Caveat says why an entrant's Elo or its error is missing, or misleads. It is worked
// out from the numbers, and never stored. The zero Caveat is none.
type Caveat struct {
	Gist, Detail string
}

// Caveat returns that of a standing in a tournament with these settings.
func (s Standing) Caveat(settings Settings) Caveat {
	trials := s.Played
	if settings.inPairs() {
		trials /= 2
	}
	bound := rating.Sample{trials}.SweepBound()
	switch {
	case s.Elo == nil && trials > 0 && s.Wins == s.Played:
		return Caveat{"won every game", fmt.Sprintf("above %+d Elo, with 95%% confidence", int(math.Floor(bound)))}
	case s.Elo == nil && trials > 0 && s.Losses == s.Played:
		return Caveat{"lost every game", fmt.Sprintf("below %+d Elo, with 95%% confidence", int(math.Ceil(-bound)))}
	case s.Elo == nil:
		return Caveat{Gist: "too few games to rate"}
	case s.EloError == nil:
		return Caveat{Gist: "too few games, or too one-sided, for an error bar"}
	case *s.EloError == 0:
		return Caveat{Gist: "its score never varied, so the error bar says little"}
	default:
		return Caveat{}
	}
}

func (c Caveat) String() string {
	if c.Detail == "" {
		return c.Gist
	}
	return c.Gist + ": " + c.Detail
}
