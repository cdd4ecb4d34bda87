package match

import (
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
)

type client struct {
	name   string
	silent bool
}

func (c *client) Present(time.Time) bool { return !c.silent }

var start = time.Unix(1000, 0)

func add(p *Pool[*client], name string, rating float64) *Entry[*client] {
	return p.Add(Seek{Player: protocol.Player{ID: name}, Rating: rating, Deviation: 50, Since: start}, &client{name: name})
}

func wantOpponent(t *testing.T, p *Pool[*client], e *Entry[*client], after time.Duration, want string) {
	t.Helper()
	got := ""
	if opponent := p.Pair(e, start.Add(after)); opponent != nil {
		got = opponent.Player.ID
	}
	if got != want {
		t.Errorf("after %v, %s is paired with %q, want %q", after, e.Player.ID, got, want)
	}
}

func TestTheNearestRatingIsPairedAndTheRangeWidens(t *testing.T) {
	var p Pool[*client]
	far, _ := add(&p, "far", 1420), add(&p, "near", 1560)
	wantOpponent(t, &p, add(&p, "ann", 1500), 0, "near")
	add(&p, "bob", 1620)
	wantOpponent(t, &p, far, 3999*time.Millisecond, "")
	wantOpponent(t, &p, far, 4*time.Second, "bob")
}

func TestNobodyIsPairedWithThemselvesOrOnOtherTerms(t *testing.T) {
	var p Pool[*client]
	ann := add(&p, "ann", 1500)
	add(&p, "ann", 1500)
	p.Add(Seek{Player: protocol.Player{ID: "bob"}, Rating: 1500, Terms: Terms{Clock: protocol.Clock{InitialMs: 1}}, Since: start}, &client{})
	wantOpponent(t, &p, ann, time.Hour, "")
}

func TestASilentSeekerIsPassedOver(t *testing.T) {
	var p Pool[*client]
	ann, bob := add(&p, "ann", 1500), add(&p, "bob", 1500)
	bob.Seeker.silent = true
	wantOpponent(t, &p, ann, 0, "")
	wantOpponent(t, &p, bob, 0, "")
	bob.Seeker.silent = false
	wantOpponent(t, &p, ann, 0, "bob")
}

func TestAReservationLastsUntilItsOutcome(t *testing.T) {
	var p Pool[*client]
	ann, bob := add(&p, "ann", 1500), add(&p, "bob", 1500)
	p.Add(Seek{Player: ann.Player, Terms: Terms{Clock: protocol.Clock{InitialMs: 1}}}, ann.Seeker)
	wantOpponent(t, &p, ann, 0, "bob")
	wantOpponent(t, &p, add(&p, "cat", 1600), 0, "")

	p.RemoveAll(p.Entries()[3].Seeker)
	p.Release(ann, Unmatched, start)
	p.Release(bob, Busy, start)
	wantOpponent(t, &p, ann, busyRecheck-1, "")
	wantOpponent(t, &p, ann, busyRecheck, "bob")

	p.Release(ann, Matched, start)
	p.Release(bob, Matched, start)
	if len(p.Entries())+len(p.byTerms)+len(p.reserved) != 0 {
		t.Errorf("the pool still has %+v", p)
	}
}

func TestASeekerHasOneSeekForEachTerms(t *testing.T) {
	var p Pool[*client]
	first := add(&p, "ann", 1500)
	if again := p.Add(Seek{Player: first.Player, Since: start.Add(time.Minute)}, first.Seeker); again != first {
		t.Error("seeking again lost the place")
	}
	p.Remove(first.Seeker, Terms{Clock: protocol.Clock{InitialMs: 1}})
	if len(p.Entries()) != 1 {
		t.Errorf("%d seeks are left after removing another", len(p.Entries()))
	}
	p.Remove(first.Seeker, Terms{})
	if len(p.Entries()) != 0 {
		t.Error("the seek is still there")
	}
}
