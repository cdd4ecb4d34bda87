package webclient

import "testing"

func TestTheBigScreenKeepsTheLastThreeRoundsOfAFinishedKnockout(t *testing.T) {
	page := Tournament{TournamentSummary: TournamentSummary{Finished: true, Round: 5}}
	for _, number := range page.RoundsSoFar() {
		page.Bracket = append(page.Bracket, Round{Number: number})
	}
	if shown := page.BracketAhead(); len(shown) != 3 || shown[0].Number != 3 {
		t.Errorf("it shows %v", shown)
	}
}
