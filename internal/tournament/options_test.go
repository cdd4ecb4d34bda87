package tournament

import "testing"

func TestNodesLengthenOnlyATimeToThinkThatWasNotGiven(t *testing.T) {
	for given, want := range map[int][2]int{0: {5000, 100}, 50: {50, 50}} {
		s, err := Settings{Entrants: []string{"a", "b"}, ThinkMs: given, Options: map[string]Options{"a": {Nodes: 7}}}.Completed()
		if got := [2]int{s.Budget("a").ThinkMs, s.Budget("b").ThinkMs}; err != nil || got != want {
			t.Errorf("given %d ms, they have %v, %v", given, got, err)
		}
	}
}
