package game

import (
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestWhatAMoveIsCharged(t *testing.T) {
	began := time.Unix(1000, 0)
	after := func(ms int) time.Time { return began.Add(time.Duration(ms) * time.Millisecond) }
	for name, c := range map[string]struct {
		selfTimed bool
		by        Actor
		want      string
	}{
		"all of its time and margin": {false, Actor{Moment: Moment{Now: after(600)}}, "PLAY [600]"},
		"a millisecond more":         {false, Actor{Moment: Moment{Now: after(601)}}, "WIN []"},
		"not the network":            {false, Actor{Moment: Moment{Now: after(700), Lag: 200 * time.Millisecond}}, "PLAY [500]"},
		"not the save":               {false, Actor{Moment: Moment{Now: after(700)}, TurnShown: after(300)}, "PLAY [400]"},
		"not the pace":               {false, Actor{Moment: Moment{Now: after(1000)}, Held: 950 * time.Millisecond}, "PLAY [50]"},
		"not an outage":              {false, Actor{Moment: Moment{Now: after(9000), Resumed: after(8000)}}, "PLAY [0]"},
		"its own measure":            {true, Actor{Moment: Moment{Now: after(60_000)}}, "PLAY [70]"},
		"no more than has passed":    {true, Actor{Moment: Moment{Now: after(20)}}, "PLAY [20]"},
	} {
		budget := protocol.Budget{ThinkMs: 100, MarginMs: 500, SelfTimed: c.selfTimed}
		g, _ := Start(Game{
			Seats:  protocol.Sides[Seat]{X: seatNamed("xbot"), O: seatNamed("obot")},
			Policy: tournament, Budgets: &protocol.Sides[protocol.Budget]{X: budget, O: budget},
		}, rules.Variant{Width: 3, Height: 3, LineLength: 3}, nil, began)
		c.by.Player = playerNamed("xbot")
		changes, err := Step(&g, c.by, &protocol.Move{Seq: g.Seq, ThinkMs: new(70)})
		if err != nil {
			t.Fatal(name, err)
		}
		if got := fmt.Sprint(changes[0].Game.Status, " ", changes[0].Game.TimesMs); got != c.want {
			t.Errorf("%s: got %s, want %s", name, got, c.want)
		}
	}
}
