package tournament

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// byStrength decides games at random between entrants of these ratings.
func byStrength(elo ...float64) func(Slot) rules.Mark {
	random := rand.New(rand.NewPCG(1, 2))
	return func(s Slot) rules.Mark {
		if random.Float64() < 1/(1+math.Pow(10, (elo[s.O]-elo[s.X])/400)) {
			return rules.X
		}
		return rules.O
	}
}

// playUntilDone counts made-up games as a director would, and stops between pairs.
func playUntilDone(t *testing.T, settings Settings, book *BookInfo, play func(Slot) Outcome) Results {
	settings, err := settings.Completed()
	if err != nil {
		t.Fatal(err)
	}
	settings.Book = book
	table := NewTable(settings)
	for slots := range table.Schedule() {
		for s := range slots {
			if !s.Swapped && table.Done() {
				break
			}
			o := play(s)
			o.Slot = s
			table.Count(o)
		}
	}
	return table.Results()
}

// numbered returns a game won by the top seed, whose moves differ for each number.
func numbered(s Slot, number int) Outcome {
	return Outcome{Winner: topSeedWins(s), Reason: protocol.ReasonLine, Moves: []rules.Cell{{X: number}}}
}

func TestEveryFormatIsRatedOnOneScale(t *testing.T) {
	truth := []float64{1500, 1500, 1700, 1200, 1200, 1350}
	for _, format := range []Format{RoundRobin, Gauntlet, Swiss, Knockout} {
		settings := Settings{Entrants: field(6), Format: format, Games: 2000, Seed: new(int64(1)), Anchor: &Anchor{"bot3", 1200}}
		results := playOut(t, settings, byStrength(truth...)).Results()
		for _, s := range results.Standings {
			if math.Abs(*s.Elo-truth[slices.Index(settings.Entrants, s.Name)]) > 40 || (s.EloError == nil) != (s.Name == "bot3") {
				t.Errorf("in a %s, %s has %v", format, s.Name, *s.Elo)
			}
		}
		if results.Scale != FromAnchor || results.Standings[0].Name != "bot2" {
			t.Errorf("%s wins a %s, on the scale %s", results.Standings[0].Name, format, results.Scale)
		}
	}
}

func TestGroupsThatHaveNotMetHaveNoErrorBars(t *testing.T) {
	results := playOut(t, Settings{Entrants: field(5), Format: Swiss, Rounds: 1}, topSeedWins).Results()
	var sum float64
	for _, s := range results.Standings {
		if s.EloError != nil || (s.Elo == nil) != (s.Byes == 1) {
			t.Fatalf("got %+v", s)
		}
		if s.Elo != nil {
			sum += *s.Elo
		}
	}
	if results.Scale != FromMean || math.Abs(sum) > 0.05 {
		t.Errorf("on the scale %s, the ratings sum to %v", results.Scale, sum)
	}
}

func TestRepeatsAddNoEvidenceAndEndAMatch(t *testing.T) {
	for name, c := range map[string]struct {
		openings, games int
		book            *BookInfo
	}{
		"no openings":  {1, 18, nil},
		"few openings": {5, 90, nil},
		"a book":       {20, 80, &BookInfo{Openings: 20}},
	} {
		play := func(s Slot) Outcome { return numbered(s, s.Opening%c.openings) }
		once := playUntilDone(t, Settings{Entrants: field(2), Games: 2 * c.openings, SPRT: []float64{0, 10}}, c.book, play)
		got := playUntilDone(t, Settings{Entrants: field(2), SPRT: []float64{0, 10}}, c.book, play)
		if got.Games != c.games || got.Repeated != c.games-once.Games || got.StoppedBy != Repeats || once.StoppedBy != "" {
			t.Errorf("%s: %d games with %d repeats were stopped by %q", name, got.Games, got.Repeated, got.StoppedBy)
		}
		a, b := got.Standings[0], once.Standings[0]
		if *a.Elo != *b.Elo || *a.EloError != *b.EloError || math.Abs(*got.LOS-*once.LOS) > 1e-9 || math.Abs(got.SPRT.LLR-once.SPRT.LLR) > 0.001 {
			t.Errorf("%s: repeats made %v ± %v and %+v of %v ± %v and %+v", name, *a.Elo, *a.EloError, got.SPRT, *b.Elo, *b.EloError, once.SPRT)
		}
	}
}

func TestChanceRepeatsNeitherStopNorBiasAMatch(t *testing.T) {
	// The first entrant wins three games in four, in few ways, and loses in many.
	random := rand.New(rand.NewPCG(1, 2))
	got := playUntilDone(t, Settings{Entrants: field(2), Games: 10_000}, nil, func(s Slot) Outcome {
		if random.IntN(4) > 0 {
			return numbered(s, random.IntN(20))
		}
		return numbered(Slot{X: s.O, O: s.X}, 20+random.IntN(1000))
	})
	if s := got.Standings[0]; got.Games != 10_000 || got.Repeated < 8000 || math.Abs(*s.Elo-190.8) > 10 || *s.EloError < 15 {
		t.Errorf("%d games with %d repeats give %v ± %v", got.Games, got.Repeated, *s.Elo, *s.EloError)
	}
}

func TestAPairingThatRepeatsPlaysOnWhileItsFieldDoes(t *testing.T) {
	onePairingVaries := func(s Slot) Outcome { return numbered(s, s.Opening*min(s.X, s.O)) }
	noneVaries := func(s Slot) Outcome { return numbered(s, 0) }
	for _, c := range []struct {
		format Format
		play   func(Slot) Outcome
		games  int
	}{{RoundRobin, onePairingVaries, 300}, {RoundRobin, noneVaries, 54}, {Swiss, noneVaries, 200}, {Knockout, noneVaries, 200}} {
		if got := playUntilDone(t, Settings{Entrants: field(3), Format: c.format, Games: 100}, nil, c.play); got.Games != c.games {
			t.Errorf("a %s had %d games, want %d", c.format, got.Games, c.games)
		}
	}
}

func TestWalkoversScoreButAreNotRated(t *testing.T) {
	got := playUntilDone(t, Settings{Entrants: field(3), Games: 4}, nil, func(s Slot) Outcome {
		if max(s.X, s.O) == 2 || s.Opening == 1 && s.Swapped {
			return Outcome{Winner: topSeedWins(s), Reason: protocol.ReasonForfeit, Walkover: true}
		}
		return Outcome{}
	})
	if first, last := got.Standings[0], got.Standings[2]; first.Points != 6.5 || *first.Elo != 0 || last.Elo != nil || last.Losses != 8 {
		t.Errorf("got %+v", got.Standings)
	}
}

func TestEachEntrantHasTheTimesOfItsOwnMoves(t *testing.T) {
	got := playUntilDone(t, Settings{Entrants: field(2), Games: 2}, nil, func(s Slot) Outcome {
		return Outcome{OpeningMoves: 1, TimesMs: [][]int{{900, 10, 100}, {30, 200}}[s.X]} // O moves first
	})
	if a, b := got.Standings[0], got.Standings[1]; a.MeanMs != 20 || a.LongestMs != 30 || b.MeanMs != 400 || b.LongestMs != 900 {
		t.Errorf("got %+v", got.Standings)
	}
}

func TestACrosstableAloneGivesTheSameRatings(t *testing.T) {
	p := playOut(t, Settings{Entrants: field(4), Format: Gauntlet, Games: 50}, byStrength(0, 200, -100, -300))
	want, stored := p.Results(), Report{Settings: p.Settings, Results: p.Results()}
	stored.Scale = ""
	slices.Reverse(stored.Standings)
	slices.Reverse(stored.Crosstable)
	for i := range stored.Standings {
		stored.Standings[i].Elo = nil
		slices.Reverse(stored.Crosstable[i])
	}
	got := stored.Refitted()
	for i, s := range got.Standings {
		if w := want.Standings[i]; s.Name != w.Name || *s.Elo != *w.Elo || s.Score != w.Score || !slices.Equal(got.Crosstable[i], want.Crosstable[i]) {
			t.Errorf("got %+v, want %+v", s, w)
		}
	}
	if got.Scale != FromMean || got.Games != 150 || len(got.History) != 1 {
		t.Errorf("got %+v", got)
	}
}
