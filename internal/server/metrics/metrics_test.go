package metrics

import (
	"context"
	"fmt"
	"math"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

func bot(name string) protocol.Player {
	return protocol.Player{ID: "id-of-" + name, Name: name, Bot: true}
}

func endedGame(x, o protocol.Player, status protocol.Status, winner rules.Mark, reason protocol.Reason) game.Game {
	seats := protocol.Sides[game.Seat]{X: game.Seat{Player: x}, O: game.Seat{Player: o}}
	return game.Game{Seats: seats, Status: status, Winner: winner, Reason: reason}
}

func results(b Bot) string {
	return fmt.Sprintf("+%v =%v -%v, %v forfeited, %v moves", b.Wins, b.Draws, b.Losses, b.Forfeits, b.Thinking.Count)
}

func TestBotsAreCountedAndPeopleAreNot(t *testing.T) {
	m := New()
	mine, easy, namesake := bot("mine"), bot("easy"), protocol.Player{ID: "p", Name: "hard"}
	m.Moved(room.Move{By: mine, Thought: 100 * time.Millisecond})
	m.Moved(room.Move{By: mine, Thought: 400 * time.Millisecond})
	m.Moved(room.Move{By: namesake, Thought: time.Second})
	m.Ended(endedGame(mine, easy, protocol.Win, rules.X, protocol.ReasonLine))
	m.Ended(endedGame(easy, mine, protocol.Win, rules.X, protocol.ReasonForfeit))
	m.Ended(endedGame(mine, easy, protocol.Win, rules.O, protocol.ReasonTime))
	m.Ended(endedGame(namesake, mine, protocol.Tie, rules.Empty, protocol.ReasonFull))
	m.Ended(endedGame(mine, easy, protocol.Aborted, rules.Empty, protocol.ReasonCancelled))

	sample := m.sample()
	for name, want := range map[string]string{
		"mine": "+1 =1 -2, 2 forfeited, 2 moves",
		"easy": "+2 =0 -1, 0 forfeited, 0 moves",
		"hard": "+0 =0 -0, 0 forfeited, 0 moves",
	} {
		if got := results(sample.Bots[name]); got != want {
			t.Errorf("%s has %s, want %s", name, got, want)
		}
	}
	if mean := sample.Bots["mine"].Thinking.Mean(); mean != .25 {
		t.Errorf("mine thought for %v s a move", mean)
	}
}

func TestOnlySoManyBotsGetALabel(t *testing.T) {
	m := New()
	play := func(name string) {
		m.Moved(room.Move{By: bot(name)})
		m.Ended(endedGame(bot(name), bot("hard"), protocol.Win, rules.O, protocol.ReasonForfeit))
	}
	play("other")
	var crowd sync.WaitGroup
	for i := range 199 {
		crowd.Go(func() { play(fmt.Sprint("bot-", i)) })
	}
	crowd.Wait()
	play("other")
	play("easy")

	labelled := m.sample().Bots
	if want := len(bots.HouseNames()) + 50 + 1; len(labelled) != want {
		t.Errorf("there are %d labels, want %d", len(labelled), want)
	}
	for label, want := range map[string]string{
		"(other)": "+0 =0 -150, 150 forfeited, 150 moves",
		"other":   "+0 =0 -2, 2 forfeited, 2 moves",
		"easy":    "+0 =0 -1, 1 forfeited, 1 moves",
	} {
		if got := results(labelled[label]); got != want {
			t.Errorf("%s has %s, want %s", label, got, want)
		}
	}
}

func TestQuantilesAreOfWhatWasAdded(t *testing.T) {
	m := New()
	think := func(times int, thought time.Duration) Histogram {
		for range times {
			m.Moved(room.Move{By: bot("easy"), Thought: thought})
		}
		return m.sample().Bots["easy"].Thinking
	}
	before := think(100, time.Millisecond)
	think(8, 600*time.Millisecond)
	added := think(2, time.Hour).Since(before)
	for q, want := range map[float64]float64{.4: .75, .8: 1, .99: 30} {
		if got := added.Quantile(q); got != want {
			t.Errorf("quantile %v = %v, want %v", q, got, want)
		}
	}
	if none := before.Since(before); !math.IsNaN(none.Quantile(.5)) || !math.IsNaN(none.Mean()) {
		t.Errorf("no moves have a median of %v and a mean of %v", none.Quantile(.5), none.Mean())
	}
}

func TestHistoryKeepsFewSamplesOfEachSpan(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		m := New()
		ctx, cancel := context.WithCancel(t.Context())
		defer cancel()
		go m.Run(ctx)
		time.Sleep(7 * time.Minute)
		m.Connections(3)
		m.Refused(protocol.Stale)
		time.Sleep(3 * time.Second)

		history := m.History(FiveMinutes)
		first, last := history[0], history[len(history)-1]
		if span := last.At.Sub(first.At); len(history) != 151 || span != 5*time.Minute {
			t.Errorf("%d samples span %v", len(history), span)
		}
		if first.Connections != 0 || last.Connections != 3 || last.Errors["stale"] != 1 {
			t.Errorf("the samples go from %+v to %+v", first, last)
		}
		for span, want := range map[Span]int{Hour: 16, Day: 2} {
			if history := m.History(span); len(history) != want || history[want-1].At != last.At {
				t.Errorf("%v has %d samples, want %d that end with the latest", span, len(history), want)
			}
		}
	})
}

func TestALongSpanIsBoundedAndKeepsABriefPeak(t *testing.T) {
	const end = 26 * time.Hour
	for span, want := range map[Span]int{Hour: 121, Day: 145} {
		var samples []Sample
		for at := time.Duration(0); at <= end; at += SampleEvery {
			sample := Sample{At: time.Time{}.Add(at)}
			if at == end-15*time.Minute-4*time.Second {
				sample.Connections = 900
			}
			samples = span.extend(samples, sample)
			if len(samples) > want {
				t.Fatalf("%v has %d samples after %v", span, len(samples), at)
			}
		}
		connections := 0.0
		for _, sample := range samples {
			connections += sample.Connections
		}
		if length := samples[len(samples)-1].At.Sub(samples[0].At); length != span.Length || connections != 900 {
			t.Errorf("%v spans %v, and its connections add up to %v", span, length, connections)
		}
	}
}
