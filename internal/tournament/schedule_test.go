package tournament

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"reflect"
	"slices"
	"testing"

	"pgregory.net/rapid"

	"github.com/tictactoe/tictactoe/rules"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1")
	_ = flag.Set("rapid.checks", "25")
	_ = flag.Set("rapid.nofailfile", "true")
	os.Exit(m.Run())
}

// played is a tournament whose results were made up, stage by stage.
type played struct {
	*Table
	stages [][]Outcome
}

func playOut(t rapid.TB, settings Settings, winner func(Slot) rules.Mark) played {
	settings, err := settings.Completed()
	if err != nil {
		t.Fatal(err)
	}
	p := played{Table: NewTable(settings)}
	for slots := range p.Schedule() {
		var outcomes []Outcome
		for s := range slots {
			outcomes = append(outcomes, Outcome{Slot: s, Winner: winner(s)})
		}
		p.stages = append(p.stages, outcomes)
		for _, i := range settings.random(forBots, p.games).Perm(len(outcomes)) { // games end in any order
			p.Count(outcomes[i])
		}
	}
	return p
}

func field(n int) (names []string) {
	for i := range n {
		names = append(names, fmt.Sprint("bot", i))
	}
	return names
}

func tied(Slot) rules.Mark { return rules.Empty }

func topSeedWins(s Slot) rules.Mark {
	if s.X < s.O {
		return rules.X
	}
	return rules.O
}

// forEveryField checks a property for 2 to 33 entrants, with results that are
// random, all tied, always X's, or always the better seed's.
func forEveryField(t *testing.T, format Format, property func(*rapid.T, played)) {
	for n := 2; n <= 33; n++ {
		rapid.Check(t, func(t *rapid.T) {
			settings := Settings{
				Entrants: field(n), Format: format,
				Games: rapid.IntRange(1, 4).Draw(t, "games"), Seed: new(rapid.Int64Range(0, 1<<40).Draw(t, "seed")),
			}
			if format == Swiss {
				settings.Rounds = mostSwissRounds(n) - rapid.IntRange(0, mostSwissRounds(n)).Draw(t, "fewer rounds")
			}
			random := rand.New(rand.NewPCG(uint64(*settings.Seed), 0))
			atRandom := func(Slot) rules.Mark { return []rules.Mark{rules.X, rules.O, rules.Empty}[random.IntN(3)] }
			results := []func(Slot) rules.Mark{atRandom, atRandom, tied, func(Slot) rules.Mark { return rules.X }, topSeedWins}
			p := playOut(t, settings, results[rapid.IntRange(0, len(results)-1).Draw(t, "results")])
			checkAnyFormat(t, p)
			property(t, p)
		})
	}
}

func checkAnyFormat(t *rapid.T, p played) {
	games := slices.Concat(p.stages...)
	for i, game := range games {
		if game.Number != i+1 || game.X == game.O {
			t.Fatalf("game %d is %+v", i+1, game)
		}
		if before := games[max(0, i-1)]; game.Swapped && (game.X != before.O || game.O != before.X || game.Opening != before.Opening) {
			t.Fatalf("%+v does not return %+v", game, before)
		}
		if p.inPairs() && game.Swapped != (i%2 == 1) {
			t.Fatalf("%+v is not in a pair", game)
		}
	}
	results, points := p.Results(), 0.0
	for _, s := range results.Standings {
		points += s.Score.Points()
	}
	if results.Planned != len(games) || results.Games != len(games) || points != float64(len(games)) || len(p.halves) > p.Games%2*p.format.matches(p.Settings) {
		t.Fatalf("%d games came to %v points, %d counted, %d planned", len(games), points, results.Games, results.Planned)
	}
}

func (p played) meetings(a, b int) int {
	return p.entrants[a].against[b].Played()
}

func (p played) checkSides(t *rapid.T, most int) {
	extra := map[int]int{}
	for _, stage := range p.stages {
		for _, game := range stage {
			extra[game.X]++
			extra[game.O]--
		}
		for entrant, lead := range extra {
			if max(lead, -lead) > most*(p.Games%2) {
				t.Fatalf("entrant %d has had X %d times more than O", entrant, lead)
			}
		}
	}
}

func TestInARoundRobinEveryoneMeetsEveryone(t *testing.T) {
	forEveryField(t, RoundRobin, func(t *rapid.T, p played) {
		for a := range p.entrants {
			for b := range a {
				if p.meetings(a, b) != p.Games {
					t.Fatalf("%d and %d played %d games", a, b, p.meetings(a, b))
				}
			}
		}
		p.checkSides(t, 1)
	})
}

func TestInAGauntletOnlyTheFirstMeetsEveryone(t *testing.T) {
	forEveryField(t, Gauntlet, func(t *rapid.T, p played) {
		for other := 1; other < len(p.entrants); other++ {
			if p.meetings(0, other) != p.Games || p.entrants[other].Played() != p.Games {
				t.Fatalf("%d has %+v", other, p.entrants[other])
			}
		}
		p.checkSides(t, 1)
	})
}

func TestASwissHasNoRepeatsOneByeEachAndBalancedSides(t *testing.T) {
	forEveryField(t, Swiss, func(t *rapid.T, p played) {
		n := len(p.entrants)
		for round, stage := range p.stages {
			busy := map[int]bool{}
			for _, game := range stage {
				busy[game.X], busy[game.O] = true, true
				if p.meetings(game.X, game.O) != p.Games || game.Round != round+1 {
					t.Fatalf("%+v is a repeat, or in the wrong round", game)
				}
			}
			if len(busy) != n/2*2 || len(stage) != n/2*p.Games {
				t.Fatalf("round %d has %d games for %d entrants", round+1, len(stage), len(busy))
			}
		}
		for i, e := range p.entrants {
			if e.byes > n%2 || e.Played() != (p.Rounds-e.byes)*p.Games {
				t.Fatalf("%d has %+v after %d rounds", i, e, p.Rounds)
			}
		}
		p.checkSides(t, 2)
	})
}

func TestAKnockoutEndsWithOneWinnerAndNoLoserPlaysOn(t *testing.T) {
	forEveryField(t, Knockout, func(t *rapid.T, p played) {
		for _, game := range slices.Concat(p.stages...) {
			for _, e := range []entrant{p.entrants[game.X], p.entrants[game.O]} {
				if e.outIn > 0 && e.outIn < game.Round || p.meetings(game.X, game.O) > p.Games+2*tieBreaks {
					t.Fatalf("%+v should not have been played", game)
				}
			}
		}
		byes := 1<<p.format.rounds(p.Settings) - len(p.entrants)
		for seed, e := range p.entrants {
			if (e.byes == 1) != (seed < byes) || e.byes > 1 {
				t.Fatalf("seed %d has %d byes", seed, e.byes)
			}
			for other, score := range e.against {
				if score.Losses > score.Wins && e.outIn == 0 || score.Played() > 0 && e.outIn == p.entrants[other].outIn {
					t.Fatalf("%d has %+v against %d", seed, score, other)
				}
			}
		}
		if s := p.Results().Standings; s[0].OutIn != 0 || s[1].OutIn != p.format.rounds(p.Settings) || s[1].Rank != 2 {
			t.Fatalf("the finalists are %+v", s[:2])
		}
	})
}

func TestALevelKnockoutMatchIsDecidedByItsSeedsLot(t *testing.T) {
	winners := map[string]bool{}
	for seed := range int64(20) {
		settings := Settings{Entrants: field(2), Format: Knockout, Games: 2, Seed: &seed}
		results := playOut(t, settings, tied).Results()
		if again := playOut(t, settings, tied).Results(); results.Games != 6 || !results.Standings[1].OutByLot || !reflect.DeepEqual(results, again) {
			t.Fatalf("got %+v, and then %+v", results, again)
		}
		winners[results.Standings[0].Name] = true
	}
	if len(winners) != 2 {
		t.Errorf("the lot fell only to %v", winners)
	}
}

func TestASwissPairsEqualsAndRanksThemByBuchholz(t *testing.T) {
	// Round 1: 0-1, 2-3, and a bye for 4. Round 2: 0-2, 4-1, and a bye for 3.
	var got []string
	for _, s := range playOut(t, Settings{Entrants: field(5), Format: Swiss, Games: 1, Rounds: 2}, topSeedWins).Results().Standings {
		got = append(got, fmt.Sprint(s.Rank, " ", s.Name, " ", s.Points, " ", *s.Buchholz))
	}
	if want := []string{"1 bot0 2 2", "2 bot1 1 3", "2 bot2 1 3", "4 bot3 1 1", "4 bot4 1 1"}; !slices.Equal(got, want) {
		t.Errorf("got %q", got)
	}
}
