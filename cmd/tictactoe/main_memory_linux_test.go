package main

import (
	"fmt"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// BenchmarkAThousandOpenGamesAgainstNightmare reports the most memory that the
// real program held. Each game has its own person and socket, and stays followed.
// Nightmare moves on every variant, as X and as O, so all its proofs are loaded.
func BenchmarkAThousandOpenGamesAgainstNightmare(b *testing.B) {
	const games, budgetMB = 1000, 500
	variants := rules.Variants()
	for len(variants) < games/2 {
		variants = append(variants, rules.Variant{Width: 10, Height: 10, LineLength: 5 + len(variants)%2})
	}

	for b.Loop() {
		process := testbed.Start(b)
		site := testbed.Visit(b, process.URL)
		people, ids := make([]*testbed.Client, games), make([]string, games)
		for i := range people {
			seats := [...]string{`"O":"bot:nightmare"`, `"X":"bot:nightmare","O":"me"`}[i%2]
			v := variants[i/2]
			people[i] = site.Connect(site.Person("North"))
			ids[i] = people[i].Create(fmt.Sprintf(`%s,"width":%d,"height":%d,"lineLength":%d`, seats, v.Width, v.Height, v.LineLength))
		}
		answeredBy := make([]int, games)
		for i, person := range people {
			answeredBy[i] = moveSomewhere(person, ids[i]) + 1
		}
		for i, person := range people {
			if state := person.Await(ids[i], answeredBy[i]); state.Status != protocol.Play {
				b.Fatalf("a game stands at %+v", state)
			}
		}

		if rooms := site.Metric("tictactoe_rooms"); rooms != games {
			b.Errorf("%v games are open", rooms)
		}
		peak := testbed.PeakMB(b, process.Pid())
		b.ReportMetric(peak, "peak-MB")
		if peak > budgetMB {
			b.Errorf("the server held %.0f MB, over the budget of %d", peak, budgetMB)
		}
	}
}

// moveSomewhere plays a free cell when the turn comes, and returns the move's seq.
func moveSomewhere(person *testbed.Client, game string) (seq int) {
	state := person.AwaitState(game, "its turn", func(s *protocol.State) bool {
		return s.Status == protocol.Play && !s.Players.Of(s.Turn).Bot
	})
	x, y := state.Width/2, state.Height/2
	if state.Board[y][x] != "" {
		x--
	}
	person.Move(game, x, y)
	return state.Seq + 1
}
