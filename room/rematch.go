package room

import (
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// rematchOfferLife is how long an offer outlasts its maker's leaving. It covers a reload.
const rematchOfferLife = 2 * time.Second

// offerExpiry returns when the offer of a rematch ends because its maker has left,
// or the zero time.
func (g *Game) offerExpiry(m Moment) time.Time {
	for _, side := range sides {
		if since := m.awaySince.Of(side); !since.IsZero() && g.offered(protocol.ProposeRematch, side) {
			return g.timerStart(since, m).Add(rematchOfferLife)
		}
	}
	return time.Time{}
}

func checkRematch(g Game, by actor, _ rules.Mark) outcome {
	switch {
	case g.inTournament():
		return refuseInTournament(protocol.ProposeRematch)
	case g.Rematch != "":
		return refuse(protocol.Stale, "The rematch has already begun.")
	case !g.Status.Over():
		return refuse(protocol.NotAllowed, "Finish this game before you offer a rematch.")
	case !g.Seats.X.Taken || !g.Seats.O.Taken:
		return refuse(protocol.NotAllowed, "Nobody joined this game, so it has no rematch. Start a new one.")
	case by.crowded:
		return refuseCrowded()
	default:
		return outcome{}
	}
}

func startRematch(g Game, by actor, _ rules.Mark) outcome {
	if other := g.sideOf(by.player.ID).Other(); !g.shared() && !by.awaySince.Of(other).IsZero() {
		return refuse(protocol.Stale, "Your opponent has left, so there is no rematch.")
	}
	score := g.score()
	next, err := Start(Game{
		// Whoever knows a game's id is told its rematch's, so this hides nothing.
		ID:          uuid.NewSHA1(uuid.Nil, []byte(g.ID)).String(),
		Seats:       protocol.Sides[Seat]{X: g.Seats.O, O: g.Seats.X},
		Public:      g.Public,
		Matched:     g.Matched,
		Rated:       g.Matched,
		Pace:        g.Pace,
		Clock:       g.Clock,
		MoveTime:    g.MoveTime,
		RematchOf:   g.ID,
		ScoreBefore: protocol.Sides[float64]{X: score.O, O: score.X},
	}, g.Board.Variant(), g.Moves[:g.OpeningMoves], by.Now)
	if err != nil {
		return refuse(protocol.NotAllowed, "%v", err)
	}
	g.Rematch = next.ID
	agreed := change(g, by.Now)
	agreed.save = append(agreed.save, next)
	return agreed
}

// score returns the points of this game's players, in it and the games that it
// is a rematch of.
func (g *Game) score() protocol.Sides[float64] {
	switch score := g.ScoreBefore; g.Status {
	case protocol.Win:
		return score.With(g.Winner, score.Of(g.Winner)+1)
	case protocol.Tie:
		return protocol.Sides[float64]{X: score.X + 0.5, O: score.O + 0.5}
	default:
		return score
	}
}
