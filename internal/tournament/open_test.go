package tournament

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func people(count int) (roster []Entrant) {
	for i := range count {
		roster = append(roster, Entrant{protocol.Player{ID: fmt.Sprint("id", i), Name: fmt.Sprint("P", i)}, Active})
	}
	return roster
}

func openTable(t *testing.T, s Settings, roster []Entrant) *Table {
	t.Helper()
	s.Open, s.Seed = true, new(int64(1))
	s, err := s.Completed()
	if err != nil {
		t.Fatal(err)
	}
	return NewTable(s.WithRoster(roster))
}

func TestAnArenaDoublesPointsAfterTwoWinsInARow(t *testing.T) {
	for results, points := range map[string]float64{"WW": 4, "WWW": 8, "WWWW": 12, "WWT": 6, "WWTW": 8, "WWLW": 6, "WTWW": 7, "TTT": 3, "WWWLWWW": 16} {
		table := openTable(t, Settings{Format: Arena}, people(2))
		for _, result := range results {
			table.Count(Outcome{Slot: Slot{X: 0, O: 1}, Winner: map[rune]rules.Mark{'W': rules.X, 'L': rules.O}[result]})
		}
		if got := table.standing(0).Points; got != points {
			t.Errorf("%s gives %v points, want %v", results, got, points)
		}
	}
}

// Games end in a random order, a few between each two pairings.
func TestAnArenaPairsNeighboursFairly(t *testing.T) {
	for _, size := range []int{3, 4, 5, 6, 7, 30, 200} {
		random := rand.New(rand.NewPCG(1, uint64(size)))
		table, last := openTable(t, Settings{Format: Arena}, people(size)), map[int]int{}
		var inPlay []Slot
		var games, distances int
		for games < 40*size {
			playing := map[int]bool{}
			for _, s := range inPlay {
				playing[s.X], playing[s.O] = true, true
			}
			ranking := table.ranking()
			for _, s := range table.PairFree(playing, games+1) {
				if playing[s.X] || playing[s.O] || last[s.X] == s.O+1 || last[s.O] == s.X+1 || s.Number != games+1 {
					t.Fatalf("of %d, game %d is %+v, after %v and beside %v", size, games+1, s, last, inPlay)
				}
				playing[s.X], playing[s.O], last[s.X], last[s.O] = true, true, s.O+1, s.X+1
				inPlay, games = append(inPlay, s), games+1
				distance := slices.Index(ranking, s.X) - slices.Index(ranking, s.O)
				distances += max(distance, -distance)
			}
			if free := size - len(playing); free > 2 || len(inPlay) == 0 {
				t.Fatalf("of %d, %d are left free", size, free)
			}
			random.Shuffle(len(inPlay), func(i, j int) { inPlay[i], inPlay[j] = inPlay[j], inPlay[i] })
			ended := 1 + len(inPlay)/4
			for _, s := range inPlay[:ended] {
				table.Count(Outcome{Slot: s, Winner: []rules.Mark{rules.X, rules.O, rules.Empty}[random.IntN(3)]})
			}
			inPlay = inPlay[ended:]
		}
		for i, e := range table.entrants {
			if max(e.extraX, -e.extraX) > 3 || e.Played() < 55 {
				t.Errorf("of %d, entrant %d has %d games of about 80, and X %d more times than O", size, i, e.Played(), e.extraX)
			}
		}
		if mean := distances / games; size >= 30 && mean > size/5 { // at random it would be a third
			t.Errorf("of %d, opponents are %d places apart", size, mean)
		}
	}
}

func TestTwoWhoAreAloneInAnArenaMeetAgainWithSidesSwapped(t *testing.T) {
	roster := people(3)
	roster[2].State = Paused
	table := openTable(t, Settings{Format: Arena}, roster)
	first := table.PairFree(nil, 1)[0]
	table.Count(Outcome{Slot: first})
	if next := table.PairFree(nil, 2); len(next) != 1 || next[0].X != first.O || next[0].O != first.X {
		t.Errorf("after %+v comes %+v", first, next)
	}
}

func TestInAnOpenRoundNobodyHasTwoOpponents(t *testing.T) {
	for _, s := range []Settings{{Format: RoundRobin}, {Format: Knockout}, {Format: Swiss}, {Format: Swiss, Rounds: 9}} {
		for size := range 10 {
			table := openTable(t, s, people(size))
			for slots := range table.Schedule() {
				opponents := map[int]int{}
				for slot := range slots {
					for a, b := range map[int]int{slot.X: slot.O, slot.O: slot.X} {
						if other, paired := opponents[a]; paired && other != b {
							t.Fatalf("%s of %d: %d meets %d and %d in round %d", s.Format, size, a, other, b, slot.Round)
						}
						opponents[a] = b
					}
					table.Count(Outcome{Slot: slot, Winner: map[bool]rules.Mark{true: rules.X, false: rules.O}[slot.X < slot.O]})
				}
			}
			results, listed := table.Results(), 0
			for _, m := range results.Matches {
				listed += m.Games
				if !m.Bye() && (m.Games != 2 || *m.Winner != slices.Min(m.Entrants)) {
					t.Errorf("%s of %d lists %+v", s.Format, size, m)
				}
			}
			if size > 1 && (listed != results.Games || results.Planned != results.Games || results.Round != results.Rounds) {
				t.Errorf("%s of %d: %d games are in matches, of %+v", s.Format, size, listed, results)
			}
			if slices.ContainsFunc(table.entrants, func(e entrant) bool { return e.extraX != 0 }) {
				t.Errorf("%s of %d: the sides are not even", s.Format, size)
			}
		}
	}
}

func TestALevelKnockoutMatchGetsShorterClocksBeforeALot(t *testing.T) {
	table := openTable(t, Settings{Format: Knockout, Clock: &protocol.Clock{InitialMs: 60_000, IncrementMs: 2000}}, people(2))
	var clocks []protocol.Clock
	for slots := range table.Schedule() {
		for s := range slots {
			clocks = append(clocks, table.ClockOf(s))
			table.Count(Outcome{Slot: s})
		}
	}
	if got := fmt.Sprint(clocks); got != "[{60000 2000} {60000 2000} {30000 1000} {30000 1000} {15000 500} {15000 500}]" {
		t.Errorf("the clocks are %s", got)
	}
	results := table.Results()
	if final := results.Matches[0]; !final.ByLot || final.Points != [2]float64{3, 3} || table.Entrants[*final.Winner] != results.Standings[0].Name {
		t.Errorf("the final is %+v, and the standings %+v", final, results.Standings)
	}
}

func TestASwissLeavesOutThePausedAndRecallsThatAfterARestart(t *testing.T) {
	play := func(table *Table, afterRound func(int)) (all []Slot) {
		for slots := range table.Schedule() {
			for s := range slots {
				all = append(all, s)
				table.Count(Outcome{Slot: s, Winner: rules.X})
			}
			afterRound(table.Round())
		}
		return all
	}
	settings := Settings{Format: Swiss, Rounds: 3}
	table := openTable(t, settings, people(6))
	before := play(table, func(round int) {
		roster := people(6)
		if round == 1 {
			roster[0].State, roster[3].State = Paused, Removed
		}
		table.SetRoster(roster)
	})
	if results := table.Results(); table.entrants[0].Played() != 4 || results.Games != 16 || results.Planned != 16 {
		t.Errorf("the paused entrant has %d games, of %+v", table.entrants[0].Played(), results)
	}
	restarted := openTable(t, settings, people(6))
	restarted.Recall(table.Results().Matches)
	if after := play(restarted, func(int) {}); !reflect.DeepEqual(before, after) {
		t.Errorf("the schedule was %v, and is %v", before, after)
	}
}

func TestEntrantsWithOneNameAreToldApart(t *testing.T) {
	roster := people(5)
	for i, name := range []string{"Sam", "Sam (2)", "Sam", "Sam", "Sam (3)"} {
		roster[i].Player.Name = name
	}
	if got := strings.Join(Settings{}.WithRoster(roster).Entrants, ", "); got != "Sam, Sam (2), Sam (3), Sam (4), Sam (3) (2)" {
		t.Errorf("the names are %s", got)
	}
}

func TestAnEntrantIsToldWhatTheyWaitFor(t *testing.T) {
	table := openTable(t, Settings{Format: Knockout}, people(7))
	for slots := range table.Schedule() {
		for s := range slots {
			switch min(s.X, s.O) {
			case 1:
				table.Count(Outcome{Slot: s, Winner: map[bool]rules.Mark{true: rules.X, false: rules.O}[s.X == 1]})
			case 2:
				table.Count(Outcome{Slot: s})
			}
		}
		break
	}
	report := Report{Status: Running, Settings: table.Settings, Results: table.Results()}
	const last = " Waiting for the round's last match to end."
	for entrant, want := range map[int]string{
		0: "You have no opponent in this round." + last, 1: "You won your match." + last, 6: youAreOut,
		2: "Your match is level, so it is not over." + last, 3: "Your next game is about to begin.",
	} {
		standing, _ := report.StandingOf(fmt.Sprint("id", entrant))
		if got := report.Situation(standing, time.Time{}); got != want {
			t.Errorf("entrant %d is told %q, want %q", entrant, got, want)
		}
	}
}

func places(table *Table) (all []string) {
	for _, s := range table.Results().Standings {
		all = append(all, fmt.Sprint(s.Rank, " ", s.Name))
	}
	return all
}

func TestARemovedEntrantDoesNotWinOnEarlierPoints(t *testing.T) {
	for _, format := range []Format{Swiss, RoundRobin} {
		roster := people(2)
		table := openTable(t, Settings{Format: format}, roster)
		table.Count(Outcome{Slot: Slot{X: 0, O: 1}, Winner: rules.X})
		roster[0].State = Removed
		table.SetRoster(roster)
		if got := fmt.Sprint(places(table)); got != "[1 P1 2 P0]" || table.Results().Crosstable[0][1].Losses != 1 {
			t.Errorf("a %s has %s, and %v", format, got, table.Results().Crosstable)
		}
	}
}

func TestTieBreaksEarnNoPlaceInAKnockout(t *testing.T) {
	table := openTable(t, Settings{Format: Knockout}, people(4))
	for slots := range table.Schedule() {
		for s := range slots {
			winner := map[bool]rules.Mark{true: rules.X, false: rules.O}[s.X < s.O]
			if max(s.X, s.O) == 3 && s.TieBreak == 0 {
				winner = rules.Empty
			}
			table.Count(Outcome{Slot: s, Winner: winner})
		}
	}
	if got := fmt.Sprint(places(table)); got != "[1 P0 2 P1 3 P2 3 P3]" {
		t.Errorf("the places are %s", got)
	}
}

func TestWhoeverIsAloneInAnArenaIsToldSo(t *testing.T) {
	for other, want := range map[EntrantState]string{Active: "Waiting for an opponent to be free.", Paused: "Waiting for an opponent. Everyone else is paused."} {
		roster, now := people(2), time.Unix(1, 0)
		roster[1].State = other
		table := openTable(t, Settings{Format: Arena}, roster)
		report := Report{Status: Running, Settings: table.Settings, Results: table.Results()}.WithRoster(roster)
		report.EndsAt = now.Add(time.Minute)
		if got := report.Situation(report.Standings[0], now); got != want {
			t.Errorf("beside one who is %s, they are told %q", other, got)
		}
	}
}
