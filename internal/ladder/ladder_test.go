package ladder

import (
	"fmt"
	"math"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var (
	small = rules.Variant{Width: 3, Height: 3, LineLength: 3}
	large = rules.Variant{Width: 10, Height: 10, LineLength: 5}
)

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

func entrant(name, version string, boards ...rules.Variant) Entrant {
	return Entrant{Player: protocol.Player{ID: name, Name: name, Bot: true}, Version: version, Boards: boards}
}

// field plays a ladder among bots whose true ratings are known.
type field struct {
	*Ladder
	now           time.Time
	guests, house []Entrant
	truth         map[string]float64
	change        func(*game.Game) // if set, is applied to each game
	met           map[[2]string]int
}

func newField(seed uint64, guests map[string]float64) *field {
	f := &field{
		Ladder: New(State{}, Limits{Guests: 64, Pairs: 16, Searching: 1}, rand.New(rand.NewPCG(seed, 0))),
		now:    time.Unix(0, 0), truth: map[string]float64{"easy": 1300, Anchor: AnchorRating, "hard": 1800}, met: map[[2]string]int{},
	}
	for _, name := range []string{"easy", Anchor, "hard"} {
		bot := entrant(name, "house", small, large)
		bot.House, bot.Searches = true, name == "hard"
		f.house = append(f.house, bot)
	}
	for name, rating := range guests {
		f.guests, f.truth[name] = append(f.guests, entrant(name, "1", small)), rating
	}
	slices.SortFunc(f.guests, func(a, b Entrant) int { return int(f.truth[a.Player.ID] - f.truth[b.Player.ID]) })
	return f
}

// run takes a step each interval, in which it plays the pairs that are chosen.
func (f *field) run(steps int, interval time.Duration) {
	for range steps {
		f.now = f.now.Add(interval)
		f.Admit(f.guests, f.house, f.now)
		for _, p := range f.Choose(f.now) {
			v := f.Versions(p)
			f.met[[2]string{v[0].Player.ID, v[1].Player.ID}]++
			f.Count(p, []game.Game{f.game(p.Slot(0), v[0], v[1]), f.game(p.Slot(1), v[1], v[0])}, f.now)
		}
		f.Changes()
	}
}

func (f *field) game(slot int, x, o Version) game.Game {
	g := game.Game{
		Seats:  protocol.Sides[game.Seat]{X: game.Seat{Player: x.Player, Taken: true}, O: game.Seat{Player: o.Player, Taken: true}},
		Status: protocol.Win, Winner: rules.O, Reason: protocol.ReasonLine, Slot: game.Slot{Number: slot}, Moves: []rules.Cell{{X: slot}},
	}
	if f.random.Float64() < 1/(1+math.Pow(10, (f.truth[o.Player.ID]-f.truth[x.Player.ID])/400)) {
		g.Winner = rules.X
	}
	if f.change != nil {
		f.change(&g)
	}
	return g
}

func (f *field) of(player string) []*entry {
	return f.versionsWhere(func(e *entry) bool { return e.Player.ID == player })
}

func TestTheFitRecoversKnownStrengths(t *testing.T) {
	covered, all := 0, 0
	for seed := range uint64(20) {
		f := newField(seed, map[string]float64{"a": 1200, "b": 1450, "c": 1600, "d": 1750, "e": 2000})
		f.run(300, time.Minute)
		want(t, "the anchor", *f.of(Anchor)[0].Estimate, Estimate{AnchorRating, 0})
		for _, guest := range f.guests {
			e := f.of(guest.Player.ID)[0]
			off := math.Abs(float64(e.Estimate.Rating) - f.truth[e.Player.ID])
			if all++; off <= float64(e.Estimate.Error) {
				covered++
			}
			if off > 150 || e.Estimate.Error > 110 || e.Estimate.Provisional() {
				t.Errorf("seed %d gives %s %+v", seed, e.Player.ID, e.Estimate)
			}
			want(t, "the history's end", e.HistoryToNow()[len(e.HistoryToNow())-1], Moment{e.Games(), e.Estimate.Rating})
			want(t, "the history is short", len(e.History) < 50, true)
		}
	}
	t.Logf("%d of %d intervals cover the truth", covered, all)
	if covered < all*90/100 {
		t.Errorf("%d of %d intervals cover the truth", covered, all)
	}
}

func TestRepeatedGamesDoNotNarrowTheError(t *testing.T) {
	errorAfter := func(pairs, distinct int) float64 {
		f := newField(1, map[string]float64{"a": 1500})
		f.house = f.house[1:2]
		f.change = func(g *game.Game) {
			number := (g.Slot.Number - 1) % distinct
			g.Moves, g.Winner = []rules.Cell{{X: number}}, []rules.Mark{rules.X, rules.O, rules.O, rules.X}[number%4]
		}
		f.run(pairs, time.Minute)
		want(t, "the games", f.of("a")[0].Games(), 2*pairs)
		return float64(f.of("a")[0].Estimate.Error)
	}
	want(t, "the error after 20 games are repeated", errorAfter(1000, 20), errorAfter(10, 20))
	for distinct, repeated := range map[int]float64{400: errorAfter(3000, 400), 4000: errorAfter(2000, 4000)} {
		if exact := 1.96 * 400 / math.Ln10 * math.Sqrt(8/float64(distinct)); math.Abs(repeated/exact-1) > 0.15 {
			t.Errorf("%d distinct games give an error of %v, want about %.0f", distinct, repeated, exact)
		}
	}
}

func TestAnOpeningThatDecidesBothGamesIsOneEvenTrial(t *testing.T) {
	f := newField(1, map[string]float64{"a": 1500})
	f.house, f.change = f.house[1:2], func(g *game.Game) { g.Winner = rules.X }
	f.run(50, time.Minute)
	want(t, "the pairs", f.scores[between(1, 2)].Pairs, [5]int{2: 50})
	want(t, "the rating", f.of("a")[0].Estimate.Rating, AnchorRating)
}

func TestTheChoiceFavoursNearAndUncertainBots(t *testing.T) {
	f := newField(1, map[string]float64{"a": 1000, "b": 1050, "c": 1500, "d": 2000, "e": 2050})
	f.run(300, time.Minute)
	f.limits.Pairs, f.met = 1, map[[2]string]int{}
	f.run(1000, time.Minute)
	if near, far := f.met[[2]string{"d", "e"}], f.met[[2]string{"d", "a"}]+f.met[[2]string{"d", "b"}]; near < 10*(far+1) {
		t.Errorf("d asked for its neighbour %d times, and for the two weakest %d", near, far)
	}
	f.guests, f.truth["new"] = append(f.guests, entrant("new", "1", small)), 1500
	f.run(20, time.Minute)
	if games := f.of("new")[0].Games(); games < 28 {
		t.Errorf("a newcomer among eight had %d of the next 40 games", games)
	}
}

func TestPairsKeepToTheBoardsAndTheLimits(t *testing.T) {
	f := newField(1, nil)
	f.run(3, time.Second)
	want(t, "the versions with no guest", len(f.versions), 0)

	for i := range 30 {
		guest := entrant(fmt.Sprint(i), "1", [][]rules.Variant{{small}, {large}, {small, large}}[i%3]...)
		guest.Since = f.now.Add(-time.Duration(i))
		f.guests = append(f.guests, guest)
	}
	f.limits = Limits{Guests: 24, Pairs: 11, Searching: 1}
	most := 0
	for range 50 {
		f.run(1, time.Minute)
		f.now = f.now.Add(time.Minute)
		pairs, seated := f.Choose(f.now), map[string]int{}
		most = max(most, len(pairs))
		for _, p := range pairs {
			v := f.Versions(p)
			want(t, "the second's board", v[1].Board, v[0].Board)
			for _, side := range v {
				if seated[side.Player.ID]++; seated[side.Player.ID] > 1 && (!side.House || side.Player.ID == "hard") {
					t.Fatalf("%s has two pairs", side.Player.ID)
				}
			}
			f.Count(p, nil, f.now)
		}
	}
	want(t, "the most pairs", most, 11)
	want(t, "the versions of the latest to connect", len(f.of("5")), 0)
	want(t, "the versions on one board, and on both", []int{len(f.of("6")), len(f.of("7")), len(f.of("8"))}, []int{1, 1, 2})

	f.guests = nil
	f.Admit(nil, f.house, f.now)
	want(t, "the pairs once all have left", len(f.Choose(f.now.Add(time.Hour))), 0)
}

func TestABotThatForfeitsIsAskedLessAndLess(t *testing.T) {
	for detail, rated := range map[string]int{"crashed": 24, game.DetailAway: 0} {
		f := newField(1, map[string]float64{"a": 1500})
		f.change = func(g *game.Game) {
			if side := g.SideOf("a"); side != rules.Empty {
				g.Winner, g.Reason, g.Detail = side.Other(), protocol.ReasonForfeit, detail
			}
		}
		f.run(3600, time.Second)
		old := f.of("a")[0]
		want(t, "an hour's forfeits, its rated games, and the cause", []any{old.Forfeits, old.Games(), old.LastForfeit}, []any{24, rated, detail})

		f.change, f.guests[0].Version = nil, "2"
		f.run(1, time.Second)
		want(t, "the next version's games", f.of("a")[1].Games(), 2)
	}
}

func TestVersionsAreBoundedAndTheWellTriedStay(t *testing.T) {
	f := newField(1, map[string]float64{"a": 1500})
	f.run(wellTried, time.Minute)
	for i := 2; i < 10; i++ {
		f.guests[0].Version = fmt.Sprint(i)
		f.run(2, time.Minute)
	}
	var names []string
	for _, e := range f.of("a") {
		names = append(names, e.Name)
	}
	want(t, "the versions", names, []string{"1", "6", "7", "8", "9"})

	for i := range 2 * MaxVersions {
		f.Admit([]Entrant{entrant(fmt.Sprint(i), "1", small)}, f.house, f.now)
	}
	want(t, "the versions on the board", len(f.versions), MaxVersions+len(f.house))
	want(t, "the first version", f.of("a")[0].Name, "1")
	for key := range f.scores {
		want(t, "the versions of a score", opponents{f.version(key.first).Number, f.version(key.second).Number}, key)
	}
}

func BenchmarkAStepOfAFullLadder(b *testing.B) {
	f := newField(1, nil)
	f.limits.Guests = MaxVersions
	for i := range MaxVersions {
		f.guests, f.truth[fmt.Sprint(i)] = append(f.guests, entrant(fmt.Sprint(i), "1", small)), float64(1000+5*i)
	}
	f.run(200, time.Minute)
	for b.Loop() {
		f.run(1, time.Minute)
	}
}
