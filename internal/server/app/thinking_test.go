package app

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"runtime"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/server/metrics"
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

// move returns how long a rationed bot thought, and how long its answer took.
func move(ctx context.Context, t *testing.T, cores *thinkers) string {
	bot, began := &searcher{}, time.Now()
	if cell, err := (rationed{bot, cores, houseThink}).Move(ctx, bots.Position{}); cell.X != 1 || err != nil {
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
			cores, got := newThinkers(test.cores), make([]string, len(test.arrivals))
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
		cores := newThinkers(2)
		var next sync.WaitGroup
		cores.withCore(t.Context(), func() {
			next.Go(func() {
				cores.withCore(t.Context(), func() {
					if share := cores.fairShare(time.Second); share != time.Second {
						t.Errorf("the only search gets %v of a second", share)
					}
				})
			})
			for cores.contenders.Load() < 2 {
				runtime.Gosched()
			}
		})
		if next.Wait(); t.Failed() {
			return
		}
	}
}

func TestABotThatGetsNoCoreStillAnswersWithinItsClock(t *testing.T) {
	faketime.Test(t, func(t *testing.T) {
		cores := newThinkers(2)
		cores.withCore(t.Context(), func() {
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
		cores, began := newThinkers(2), time.Now()
		outcomes := make(chan string, 100)
		for range cap(outcomes) {
			go func() {
				if cores.withCoreToSolve(t.Context(), func() { time.Sleep(solveThink) }) {
					outcomes <- "solved"
				} else {
					outcomes <- fmt.Sprint("refused after ", time.Since(began))
				}
			}()
		}
		time.Sleep(time.Millisecond)
		bot := &searcher{}
		if _, err := (rationed{bot, cores, houseThink}).Move(t.Context(), bots.Position{}); err != nil || bot.thought < 200*time.Millisecond {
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

func TestARefusedSolveSaysWhenToTryAgain(t *testing.T) {
	s := &server{metrics: metrics.New(), thinkers: newThinkers(2)}
	s.thinkers.solves.TryAcquire(maxSolves)
	for board, want := range map[string]string{
		`[["X","",""],["","",""],["","",""]]`: "429 after 1",
		`[["O","",""],["","",""],["","",""]]`: "200 after ", // it needs no thought
	} {
		body, response := strings.NewReader(`{"lineLength":3,"board":`+board+`}`), httptest.NewRecorder()
		s.api(s.solveBoard).ServeHTTP(response, httptest.NewRequestWithContext(t.Context(), http.MethodPost, "/v1/solve", body))
		if got := fmt.Sprint(response.Code, " after ", response.Header().Get("Retry-After")); got != want {
			t.Errorf("%s got %q, want %q", board, got, want)
		}
	}
}
