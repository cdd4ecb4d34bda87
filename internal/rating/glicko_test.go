package rating

import (
	"math"
	"testing"
	"time"
)

// The figures are from Mark Glickman's "Example of the Glicko-2 system".
func TestTheWorkedExample(t *testing.T) {
	got := Rating{1500, 200, 0.06}.After(Result{Rating{1400, 30, 0}, 1}, Result{Rating{1550, 100, 0}, 0}, Result{Rating{1700, 300, 0}, 0})
	if math.Abs(got.Value-1464.06) > 0.02 || math.Abs(got.Deviation-151.52) > 0.01 || math.Abs(got.Volatility-0.05999) > 1e-5 {
		t.Errorf("got %+v", got)
	}
}

func TestALongRunOfWinsAndThenAnUpsetStayFinite(t *testing.T) {
	strong, weak := Newcomer, Newcomer
	for range 5000 {
		strong, weak = strong.After(Result{weak, 1}), weak.After(Result{strong, 0})
	}
	after := strong.After(Result{weak, 0})
	if !(weak.Value < after.Value && after.Value < strong.Value && after.Deviation <= Newcomer.Deviation) {
		t.Errorf("%+v lost to %+v and became %+v", strong, weak, after)
	}
}

func TestADeviationGrowsDuringAnAbsence(t *testing.T) {
	regular := Rating{1800, 60, 0.06}
	for absence, want := range map[time.Duration]float64{
		-Period: 60, Period - 1: 60, Period: 60.90, 100 * Period: 120.27, 5000 * Period: 350,
	} {
		got := regular.AfterAbsence(absence)
		if math.Abs(got.Deviation-want) > 0.01 || got.Value != regular.Value || got.Volatility != regular.Volatility {
			t.Errorf("after %v it is %+v, want a deviation of %v", absence, got, want)
		}
	}
}

func TestARatingIsEstablishedUntilItsDeviationPasses110(t *testing.T) {
	for deviation := 30.0; deviation <= 110; deviation++ {
		r := Rating{1500, deviation, 0.06}
		if life := r.EstablishedFor(); r.AfterAbsence(life-1).Provisional() || !r.AfterAbsence(life).Provisional() {
			t.Errorf("%+v is said to be established for %v", r, life)
		}
	}
	if life := Newcomer.EstablishedFor(); life != 0 {
		t.Errorf("a newcomer is established for %v", life)
	}
}
