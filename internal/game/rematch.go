package game

import (
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// rematchOfferTimeout is how long an offer outlasts its maker's leaving. It covers a reload.
const rematchOfferTimeout = 2 * time.Second

// rematchOfferExpiry returns when an offer ends because its maker has left, or the zero time.
func (g *Game) rematchOfferExpiry(m Moment) time.Time {
	for _, side := range sides {
		if since := m.awaySince(side); !since.IsZero() && g.offered(protocol.ProposeRematch, side) {
			return g.timerStart(since, m).Add(rematchOfferTimeout)
		}
	}
	return time.Time{}
}

func checkRematch(g *Game, by Actor, _ rules.Mark) error {
	switch {
	case g.Policy.NoRematch:
		return errRuledOut(protocol.ProposeRematch)
	case g.Rematch != "":
		return protocol.Stale.Errorf("The rematch has already begun.")
	case !g.Status.Over():
		return protocol.NotAllowed.Errorf("Finish this game before you offer a rematch.")
	case !g.Seats.X.Taken || !g.Seats.O.Taken:
		return protocol.NotAllowed.Errorf("Nobody joined this game, so it has no rematch. Start a new one.")
	case by.AtGameLimit:
		return errAtGameLimit
	default:
		return nil
	}
}

func startRematch(g *Game, by Actor, _ rules.Mark) ([]Change, error) {
	if other := g.SideOf(by.Player.ID).Other(); !g.sharedDevice() && !by.awaySince(other).IsZero() {
		return nil, protocol.Stale.Errorf("Your opponent has left, so there is no rematch.")
	}
	seats, score := g.Seats, g.score()
	if !g.Swapped { // the first move goes to whoever did not make it
		seats, score = exchanged(seats), exchanged(score)
	}
	rematch, err := Start(Game{
		// Whoever knows a game's id is told its rematch's, so this hides nothing.
		ID:          uuid.NewSHA1(uuid.Nil, []byte(g.ID)).String(),
		Seats:       seats,
		Policy:      g.Policy,
		Matched:     g.Matched,
		Clock:       g.Clock,
		MoveTime:    g.MoveTime,
		RematchOf:   g.ID,
		ScoreBefore: score,
	}, g.Board.Variant(), g.Moves[:g.OpeningMoves], by.Now)
	if err != nil {
		return nil, err
	}
	next, changes := g.change(Updated, by.Now)
	next.Rematch, next.Offers = rematch.ID, nil
	return append(changes, Change{Created, rematch}), nil
}

// score returns the points of this game's players, in it and the games that it
// is a rematch of.
func (g *Game) score() protocol.Sides[float64] {
	score := g.ScoreBefore
	if g.Swapped {
		score = exchanged(score)
	}
	switch g.Status {
	case protocol.Win:
		return score.With(g.Winner, score.Of(g.Winner)+1)
	case protocol.Tie:
		return protocol.Sides[float64]{X: score.X + 0.5, O: score.O + 0.5}
	default:
		return score
	}
}
