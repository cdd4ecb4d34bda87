package searchpool

import (
	"context"
	"fmt"
	"runtime"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/rules"
)

// searcher thinks for as long as it may, and notes how long that was.
type searcher struct {
	thought time.Duration
}

func (s *searcher) Move(ctx context.Context, _ bots.Position) (rules.Cell, error) {
	began := time.Now()
	<-ctx.Done()
	s.thought = time.Since(began)
	return rules.Cell{X: 1}, nil
}

// move returns how long a bot of the pool thought, and how long its answer took.
func move(ctx context.Context, t *testing.T, cores *Pool) string {
	bot, began := &searcher{}, time.Now()
	if cell, err := cores.Limit(bot).Move(ctx, bots.Position{}); cell.X != 1 || err != nil {
		t.Errorf("the move is %v (error: %v)", cell, err)
	}
	return fmt.Sprint(bot.thought.Milliseconds(), " of ", time.Since(began).Milliseconds())
}

func TestBotsShareTheCoresAndAnswerInTime(t *testing.T) {
	for name, test := range map[string]struct {
		cores    int
		arrivals []time.Duration // in milliseconds
		want     []string
	}{
		"alone on one core":    {1, []time.Duration{0}, []string{"900 of 900"}},
		"a core for each":      {3, []time.Duration{0, 1}, []string{"900 of 900", "900 of 900"}},
		"one core is left":     {2, []time.Duration{0, 300}, []string{"900 of 900", "300 of 900"}},
		"the queue gets turns": {2, []time.Duration{0, 600, 601}, []string{"900 of 900", "300 of 600", "301 of 900"}},
	} {
		faketime.Test(t, func(t *testing.T) {
			cores, got := New(test.cores), make([]string, len(test.arrivals))
			var games sync.WaitGroup
			for i, arrival := range test.arrivals {
				games.Go(func() {
					time.Sleep(arrival * time.Millisecond)
					got[i] = move(t.Context(), t, cores)
				})
			}
			games.Wait()
			if !slices.Equal(got, test.want) {
				t.Errorf("%s: the bots thought for %q, want %q", name, got, test.want)
			}
		})
	}
}

// Repeated, since it depends on which goroutine runs first.
func TestASearchThatHasEndedTakesNoShareFromTheNext(t *testing.T) {
	for range 20_000 {
		cores := New(2)
		var next sync.WaitGroup
		cores.WithCore(t.Context(), func() {
			next.Go(func() {
				cores.WithCore(t.Context(), func() {
					if share := cores.fairShare(time.Second); share != time.Second {
						t.Errorf("the only search gets %v of a second", share)
					}
				})
			})
			for cores.contenders.Load() < 2 {
				runtime.Gosched()
			}
		})
		next.Wait()
		if t.Failed() {
			return
		}
	}
}

func TestABotThatGetsNoCoreStillAnswersWithinItsClock(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		cores := New(2)
		cores.WithCore(t.Context(), func() {
			ctx, cancel := context.WithTimeout(t.Context(), 100*time.Millisecond)
			defer cancel()
			if got := move(ctx, t, cores); got != "0 of 100" {
				t.Errorf("the bot thought for %s", got)
			}
		})
	})
}

func TestAFloodOfSolvesIsRefusedAndLeavesGamesTheirTime(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		cores, began := New(2), time.Now()
		outcomes := make(chan string, 100)
		for range cap(outcomes) {
			go func() {
				if cores.WithCoreToSolve(t.Context(), func() { time.Sleep(SolveThink) }) {
					outcomes <- "solved"
				} else {
					outcomes <- fmt.Sprint("refused after ", time.Since(began))
				}
			}()
		}
		time.Sleep(time.Millisecond)
		bot := &searcher{}
		if _, err := cores.Limit(bot).Move(t.Context(), bots.Position{}); err != nil || bot.thought < 200*time.Millisecond {
			t.Errorf("the bot thought for %v (error: %v)", bot.thought, err)
		}

		counts := map[string]int{}
		for range cap(outcomes) {
			counts[<-outcomes]++
		}
		if got, want := fmt.Sprint(counts), "map[refused after 0s:84 refused after 2s:12 solved:4]"; got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	})
}
