package app_test

import (
	"context"
	"fmt"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// slowBot takes a fixed time over each move, whatever it was asked.
type slowBot struct{ takes time.Duration }

func (b slowBot) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	select {
	case <-time.After(b.takes):
	case <-bots.WithoutDeadline(ctx).Done():
	}
	_, cancel := bots.StartThinking(ctx) // so it claims to have taken no time
	cancel()
	return position.Game.LegalMoves()[0], nil
}

func storedGames(s *testbed.Embedded, report tournament.Report) (games []*protocol.State) {
	for _, g := range s.TournamentGames(report) {
		games = append(games, s.Stored(g.Game))
	}
	return games
}

func standingOf(report tournament.Report, name string) tournament.Standing {
	return report.Standings[slices.IndexFunc(report.Standings, func(s tournament.Standing) bool { return s.Name == name })]
}

func TestAMarginLastsAWholeGame(t *testing.T) {
	for fields, times := range map[string][]int{
		`"thinkMs":100`:                                             {900, 900},
		`"thinkMs":100,"paceMs":1000`:                               {900, 900},
		`"thinkMs":100,"marginMs":0`:                                nil,
		`"thinkMs":100,"marginMs":2400`:                             {900, 900, 900},
		`"marginMs":0,"clock":{"initialMs":2000,"incrementMs":400}`: {900, 900, 900},
	} {
		t.Run(fields, func(t *testing.T) {
			testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
				runStrategy(t, s, s.Bot("slow"), slowBot{900 * time.Millisecond})
				const match = `"entrants":["slow","random"],"games":1,"openingMoves":0,"width":10,"height":10,"lineLength":9,"seed":1,`
				g := storedGames(s, awaitTournament(t, s, s.StartTournament(s.Person("North"), match+fields).ID))[0]
				want(t, "the ending", fmt.Sprint(g.Winner, " ", g.Reason), "O time")
				want(t, "its times", fmt.Sprint(protocol.TimesOf(rules.X, 0, g.TimesMs)), fmt.Sprint(times))
			})
		})
	}
}

func TestAHouseBotPlaysItselfUnderTwoNamesAndRepeatsItsGamesWithNodes(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		const fields = `"entrants":["a=hard","b=hard"],"games":4,"width":4,"height":4,"lineLength":4,"nodes":300,"seed":2,"options":{"b":{"nodes":50}}`
		maker := s.Person("North")
		first := storedGames(s, awaitTournament(t, s, s.StartTournament(maker, fields).ID))
		second := storedGames(s, awaitTournament(t, s, s.StartTournament(maker, fields).ID))
		want(t, "the games", len(first), 4)
		want(t, "the first's sides", fmt.Sprintln(first[0].Players.X.Name, first[0].Budgets.X.Nodes, first[0].Players.O.Name, first[0].Budgets.O.Nodes), "a 300 b 50\n")
		for i, g := range first {
			want(t, "the moves again", second[i].Moves, g.Moves)
			want(t, "a game that nobody can win", fmt.Sprint(g.Status, " ", g.Reason, " ", len(g.Moves) < 16), "TIE blocked true")
		}
	})
}

func TestOthersPlayOnWhileABotIsAbsent(t *testing.T) {
	const fields = `"entrants":["mine","random","easy","medium"],"games":4,"paceMs":500,"concurrency":1,"seed":1`
	start := func(t *testing.T, s *testbed.Embedded) (id string, maker, bot testbed.Identity) {
		maker, bot = s.Person("North"), s.Bot("mine")
		leave := runBot(t, s, bot)
		id = s.StartTournament(maker, fields).ID
		want(t, "the stop", steer(s, id, "stop", maker), http.StatusOK)
		leave()
		time.Sleep(time.Second)
		want(t, "resuming without it", steer(s, id, "resume", maker), http.StatusOK)
		time.Sleep(15 * time.Second)
		report := s.Tournament(id)
		mine := standingOf(report, "mine")
		want(t, "whether it is absent, its games, and whether others have played", fmt.Sprint(mine.Absent, mine.Played, report.Games > 2), "true 0 true")
		return id, maker, bot
	}
	details := func(s *testbed.Embedded, report tournament.Report) map[string]int {
		counts := map[string]int{}
		for _, g := range s.TournamentGames(report) {
			counts[g.Detail]++
		}
		return counts
	}

	t.Run("it comes back", func(t *testing.T) {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			id, _, bot := start(t, s)
			runBot(t, s, bot)
			want(t, "the forfeits", details(s, awaitTournament(t, s, id)), map[string]int{"": 24})
		})
	})
	t.Run("it stays away", func(t *testing.T) {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			id, _, _ := start(t, s)
			time.Sleep(time.Minute)
			want(t, "the status", s.Tournament(id).Status, tournament.Finished)
			want(t, "the forfeits", details(s, s.Tournament(id)), map[string]int{"": 12, "away for 30 s": 12})
		})
	})
	t.Run("it is withdrawn", func(t *testing.T) {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			id, maker, _ := start(t, s)
			withdraw := func(who testbed.Identity, name string) int {
				return s.Request(http.MethodPost, "/v1/tournaments/"+id+"/withdraw", `{"entrant":"`+name+`"}`, who.Header()).Status
			}
			want(t, "by a stranger", withdraw(s.Person("South"), "mine"), http.StatusForbidden)
			want(t, "of no entrant", withdraw(maker, "hard"), http.StatusNotFound)
			want(t, "twice by the maker", []int{withdraw(maker, "mine"), withdraw(maker, "mine")}, []int{http.StatusOK, http.StatusOK})
			report := awaitTournament(t, s, id)
			want(t, "the withdrawn", report.Settings.Withdrawn, []int{0})
			want(t, "the forfeits", details(s, report), map[string]int{"": 12, "withdrawn": 12})
			want(t, "after the end", withdraw(maker, "easy"), http.StatusForbidden)
		})
	})
}

func TestABookGivesTheOpeningsEvenAfterARestart(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		const fields = `"entrants":["random","easy"],"games":8,"width":5,"height":5,"lineLength":4,"paceMs":100,"concurrency":1,"openings":`
		maker := s.Person("North")
		id := s.StartTournament(maker, fields+`"a1b2c3\nj9j8\n`+strings.Repeat(`a1b2c3\n`, 20_000)+`"`).ID
		s.Stop()
		s.Start()
		report := awaitTournament(t, s, id)
		want(t, "the book", *report.Settings.Book, tournament.BookInfo{Openings: 1, Skipped: 1})
		games := storedGames(s, report)
		want(t, "the games", len(games), 8)
		for _, g := range games {
			want(t, "an opening", g.Moves[:g.OpeningMoves], []rules.Cell{{X: 0, Y: 0}, {X: 1, Y: 1}, {X: 2, Y: 2}})
		}
		bad := s.Request(http.MethodPost, "/v1/tournaments", "{"+fields+`"a1b2\nwhat?"}`, maker.Header())
		want(t, "a bad line's refusal", fmt.Sprint(bad.Status, strings.Contains(strings.ToLower(bad.Body), "line 2")), "400 true")
	})
}

func TestABotThatLeavesInMidGameHoldsUpNobodyAndIsAwaitedOnce(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		leave := runBot(t, s, s.Bot("mine"))
		id := s.StartTournament(s.Person("North"), `"entrants":["mine","random","easy"],"games":2,"paceMs":500,"concurrency":1,"seed":1`).ID
		time.Sleep(700 * time.Millisecond)
		leave()
		time.Sleep(15 * time.Second)
		want(t, "the others' games", s.Tournament(id).Games, 2)
		time.Sleep(20 * time.Second)
		want(t, "the status", s.Tournament(id).Status, tournament.Finished)
	})
}

func TestTwoWithdrawnEntrantsPlayNoTieBreak(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		maker := s.Person("North")
		id := s.StartTournament(maker, `"entrants":["random","easy"],"format":"knockout","games":2,"paceMs":1000`).ID
		want(t, "the stop", steer(s, id, "stop", maker), http.StatusOK)
		for _, name := range []string{"random", "easy"} {
			s.Request(http.MethodPost, "/v1/tournaments/"+id+"/withdraw", `{"entrant":"`+name+`"}`, maker.Header())
		}
		want(t, "the resume", steer(s, id, "resume", maker), http.StatusOK)
		report := awaitTournament(t, s, id)
		want(t, "the games, and the lower seed's losses", []int{report.Games, standingOf(report, "easy").Losses}, []int{2, 2})
	})
}
