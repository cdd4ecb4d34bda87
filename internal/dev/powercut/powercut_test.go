package powercut

import (
	"errors"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"testing"
)

var (
	cuts = flag.Int("cuts", 24, "how many power cuts to check, at least")
	seed = flag.Uint64("seed", 1, "for the play, the moments of the cuts, and what each leaves")
)

// cutsPerRound is about as many as are made in the life of one database.
const cutsPerRound = 400

func TestNothingAnnouncedIsLostToPowerCuts(t *testing.T) {
	tr := newTrial(t, *seed)
	for round := 0; tr.made < *cuts && len(tr.failures) == 0; round++ {
		share := min(cutsPerRound, *cuts-tr.made)
		c := &crowd{random: tr.random}
		first := c.play(t, emptyWorld(), lateStep+500)
		tr.cut(first, (share+1)/2, starting, playing, late, rating, checkpointing, idling, stopping)

		// The games then go on after a cut, or after a kill, which leaves unsynced writes in the cache.
		start := first.worldAt(pick(tr.random, first.moments[late]))
		if round%2 == 1 {
			start.disk = start.after(randomLoss(tr.random))
		}
		tr.cut(c.play(t, start, 300), (share+5)/6, starting, playing, checkpointing)
	}
	for _, err := range tr.failures[:min(len(tr.failures), 5)] {
		t.Error(err)
	}
	t.Logf("seed %d: %d cuts, of which %d failed: %v", *seed, tr.made, len(tr.failures), tr.tally)
}

func TestTheCutsCatchAStoreThatSyncsLess(t *testing.T) {
	for name, level := range map[string]synchronous{"OFF": off, "NORMAL": normal} {
		t.Run(name, func(t *testing.T) {
			tr := newTrial(t, *seed)
			c := &crowd{random: tr.random, synchronous: level}
			tr.cut(c.play(t, emptyWorld(), 600), min(cutsPerRound, max(12, *cuts/2)), playing)
			count := func(kind error) (n int) {
				for _, err := range tr.failures {
					if errors.Is(err, kind) {
						n++
					}
				}
				return n
			}
			lost, damaged := count(errLost), count(errDamaged)
			t.Logf("of %d cuts in play, %d lost something announced, and %d damaged the database", tr.tally[playing], lost, damaged)
			if lost == 0 {
				t.Error("no cut lost anything")
			}
			if level == normal && damaged > 0 { // SQLite promises that much, so the model of the disk is too harsh
				t.Error(tr.failures)
			}
		})
	}
}

// trial makes cuts and keeps their results.
type trial struct {
	t        *testing.T
	random   *rand.Rand
	made     int
	tally    map[phase]int
	failures []error
}

func newTrial(t *testing.T, seed uint64) *trial {
	return &trial{t: t, random: rand.New(rand.NewPCG(seed, 0)), tally: map[phase]int{}}
}

// cut checks so many moments of a recording, taken from each of the phases in turn.
func (tr *trial) cut(r *recorder, count int, phases ...phase) {
	moments, phaseOf := make([]int, count), map[int]phase{}
	for i := range moments {
		p := phases[i%len(phases)]
		if len(r.moments[p]) == 0 {
			tr.t.Fatalf("nothing was written during %s", p)
		}
		moments[i] = pick(tr.random, r.moments[p])
		phaseOf[moments[i]] = p
	}
	slices.Sort(moments)
	shown := historyOf(r)
	r.replay(moments, func(nth int, w world) { tr.cutAt(w, phaseOf[moments[nth]], shown) })
}

// cutAt checks one cut. One time in three it also cuts the recovery, and so on.
func (tr *trial) cutAt(w world, p phase, shown history) {
	tr.made++
	tr.tally[p]++
	recovery, err := audit(tr.t.Context(), world{w.after(randomLoss(tr.random)), w.promises}, shown)
	if err != nil {
		tr.failures = append(tr.failures, fmt.Errorf("cut %d, during %s: %w", tr.made, p, err))
	} else if tr.random.IntN(3) == 0 {
		tr.cutAt(recovery.worldAt(pick(tr.random, recovery.moments[recovering])), recovering, shown)
	}
}

func pick[T any](random *rand.Rand, choices []T) T {
	return choices[random.IntN(len(choices))]
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
