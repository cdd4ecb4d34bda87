package store

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestEveryFieldOfAGameSurvivesARestart(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, stop := run(t, location)
		person := newPerson(t, s, "北")
		bot := must(s.HouseBot(t.Context(), "random"))

		must(0, s.write(t.Context(), exec(`INSERT INTO tournaments (id, maker, settings, status, results, created_at)
		VALUES ('t', $1, '{}', 'RUNNING', '{}', 0)`, person.ID)))

		g := must(game.Start(game.Game{
			Slot: game.Slot{Tournament: "t", Number: 7, Round: 2, Think: time.Second, Seed: -9},
			ID:   "g", Creator: person.ID, Key: "k", Matched: true, RematchOf: "before",
			Policy: game.Policy{
				Public: true, Rated: true, Claimable: true, NoTakebacks: true, NoRematch: true, Compulsory: true, Pace: time.Second, FirstMoveTime: time.Minute,
				EarlyTie: true, Swap: true,
			},
			Budgets: &protocol.Sides[protocol.Budget]{X: protocol.Budget{ThinkMs: 1, Clock: &protocol.Clock{InitialMs: 2}}, O: protocol.Budget{Nodes: 3, MarginMs: 4, SelfTimed: true}},
			Clock:   protocol.Clock{InitialMs: 5, IncrementMs: 6}, MoveTime: time.Minute, ScoreBefore: protocol.Sides[float64]{X: 1.5, O: 2},
		}, rules.Variant{Width: 20, Height: 9, LineLength: 5, Rule: rules.Exact}, []rules.Cell{{X: 19, Y: 8}}, time.UnixMilli(1000)))
		must(0, saveGames(t.Context(), s, g))
		g.Seq, g.ChangedAt, g.Status, g.Winner = 2, time.UnixMilli(2000), protocol.Win, rules.O
		g.TimeLeft.O, g.TurnBegan, g.Underway = time.Hour, time.UnixMilli(1500), true
		g.TimesMs = []int{0, 1234}
		g.Reason, g.Detail, g.Rematch, g.RatingVoid, g.Swapped = protocol.ReasonForfeit, "why", "after", true, true
		g.Spent = []game.SpentOffer{{OpenOffer: protocol.OpenOffer{What: protocol.ProposeDraw, By: rules.O}, Seq: 12}}
		g.Seats = protocol.Sides[game.Seat]{X: game.Seat{Player: person, Taken: true, Label: "Kid"}, O: game.Seat{Player: bot, House: true}}
		g.Offers = []protocol.OpenOffer{{What: protocol.ProposeRematch, By: rules.O}, {What: protocol.ProposeDraw, By: rules.X}}
		must(0, saveGames(t.Context(), s, g))
		for _, whole := range []any{g, g.Policy} {
			for field, value := range reflect.ValueOf(whole).Fields() {
				if value.IsZero() {
					t.Errorf("this test does not set %s", field.Name)
				}
			}
		}

		stop()
		s, _ = run(t, location)
		if got := must(s.LoadGame(t.Context(), "g")); !reflect.DeepEqual(got, g) {
			t.Errorf("got  %+v\nwant %+v", got, g)
		}
		if again := must(s.HouseBot(t.Context(), "random")); again != bot {
			t.Errorf("the house bot was %v and is %v", bot, again)
		}
	})
}

func TestADamagedGameIsAnErrorAndNotABoard(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		must(0, saveGames(t.Context(), s, newGame("g")))
		for _, moves := range []string{"0000", "001", "09", "x1"} {
			must(0, s.write(t.Context(), exec(`UPDATE games SET moves = $1`, moves)))
			if _, err := s.LoadGame(t.Context(), "g"); err == nil || !strings.Contains(err.Error(), "game g is damaged") {
				t.Errorf("the moves %q gave %v", moves, err)
			}
		}

		must(0, saveGames(t.Context(), s, newGame("sound")))
		must(0, s.write(t.Context(), exec(`UPDATE games SET public = TRUE, status = 'PLAY'`)))
		if games, _, err := s.ListGames(t.Context(), Listing{Limit: 5}); len(games) != 1 || games[0].ID != "sound" {
			t.Errorf("the list is %v, %v", games, err)
		}
	})
}

func TestEachChangeOfAGameIsSavedOnceAndInOrder(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		g := newPlayedGame(t, s, "g")
		for range 8 { // through a takeback
			expectError(t, "skipping a change", saveGames(t.Context(), s, moved(moved(g))), game.ErrConflict)
			g = moved(g)
			must(0, saveGames(t.Context(), s, g))
			expectError(t, "saving twice", saveGames(t.Context(), s, g), game.ErrConflict)
			expectGames(t, s, g)
		}
		expectError(t, "an unknown game", errorOf(s.LoadGame(t.Context(), "other")), game.ErrNotFound)
	})
}

func queued(s *Store) int {
	s.writes.mu.Lock()
	defer s.writes.mu.Unlock()
	return len(s.writes.waiting)
}

func TestAWriteThatIsNotTakenSavesNothing(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, stop := run(t, location)
		ended, cancel := context.WithCancel(t.Context())
		cancel()
		expectError(t, "after its context", saveGames(ended, s, newGame("late")), context.Canceled)
		expectError(t, "its game", errorOf(s.LoadGame(t.Context(), "late")), game.ErrNotFound)
		stop()
		expectError(t, "after the store", saveGames(t.Context(), s, newGame("late")), errStopped)
	})
}

func TestAConflictSavesNothingOfItsWriteAndSparesItsGroup(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, stop := run(t, location)
		must(0, saveGames(t.Context(), s, newGame("old")))
		stop()
		skipped := newGame("old")
		skipped.Seq = 3
		saves := [][]game.Game{{newGame("old")}, {skipped}, {newGame("half"), skipped}}
		conflicts := len(saves)
		for i := range 97 {
			saves = append(saves, []game.Game{newGame(fmt.Sprint(i))})
		}

		// The writes queue up for a writer that has yet to start.
		var groups []int
		s = must(Open(t.Context(), location))
		s.Committed = func(writes int, _ time.Duration, _ error) { groups = append(groups, writes) }
		verdicts := make(chan error, len(saves))
		for i, games := range saves {
			go func() { verdicts <- saveGames(t.Context(), s, games...) }()
			for queued(s) <= i {
				runtime.Gosched()
			}
		}
		keepRunning(t, s)
		for range saves {
			if err := <-verdicts; errors.Is(err, game.ErrConflict) {
				conflicts--
			} else if err != nil {
				t.Error(err)
			}
		}
		expect(t, "conflicts not reported", conflicts, 0)
		expect(t, "groups", groups, []int{100})
		expect(t, "games", len(must(s.ids(t.Context(), `SELECT id FROM games WHERE seq = 1`))), 98)
		expectError(t, "half of a write", errorOf(s.LoadGame(t.Context(), "half")), game.ErrNotFound)
	})
}

// PostgreSQL has no text with NUL or invalid UTF-8, and would fail the whole group.
func TestOddTextFindsNothingAndFailsNoCommit(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, person := t.Context(), newPerson(t, s, "North")
		for i, odd := range []string{"a\x00", "b\xff"} {
			expectError(t, "a game", errorOf(s.LoadGame(ctx, odd)), game.ErrNotFound)
			expectError(t, "a player", errorOf(s.Player(ctx, odd)), account.ErrNotFound)
			expectError(t, "a bot", errorOf(s.Bot(ctx, odd)), account.ErrNotFound)
			expectError(t, "a token", errorOf(s.PlayerByToken(ctx, odd)), account.ErrUnknownToken)
			expectError(t, "a tournament", errorOf(s.Tournament(ctx, odd)), tournament.ErrNotFound)
			expect(t, "a player's games", pages(t, s, Listing{Player: odd, Viewer: odd, Limit: 5}), "")
			expect(t, "a tournament's games", pages(t, s, Listing{Tournament: odd, Limit: 5}), "")

			g := newGame(fmt.Sprint(i))
			g.Creator, g.Key, g.Detail = person.ID, odd, odd
			must(0, saveGames(ctx, s, g))
			expect(t, "by its key", must(s.GameByKey(ctx, person.ID, odd)).ID, g.ID)
		}
	})
}

func TestAStoreIsReadyOnlyWhileItCanSave(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		expectError(t, "a new store", s.Ready(t.Context()), nil)
		must(0, s.db.Writer.Close())
		s.lastCommit.Store(nil)
		if s.Ready(t.Context()) == nil {
			t.Error("it is ready without its writer")
		}
	})
}
