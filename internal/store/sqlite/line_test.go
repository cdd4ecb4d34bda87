package sqlite

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/store/sqldb"
)

func TestAJournalLineHoldsTimesOnlyIfTheGameHasThem(t *testing.T) {
	for times, text := range map[string]string{
		"":       "g 4 3 17 18 1 2 16 true|0011|X:draw\n",
		"98 101": "g 4 3 17 18 1 2 16 true|0011|X:draw|98 101\n",
	} {
		p := sqldb.Progress{
			Seq: 4, BoardSeq: 3, ChangedAt: 17, WakeAt: 18, XLeft: 1, OLeft: 2, TurnBegan: 16,
			Underway: true, Moves: "0011", Offers: "X:draw", Times: times,
		}
		if line := string(appendLine(nil, "g", p)); line != text {
			t.Errorf("the line is %q, not %q", line, text)
		}
		if game, read, err := parseLine(text); game != "g" || read != p || err != nil {
			t.Errorf("%q reads as %q, %+v, %v", text, game, read, err)
		}
	}
}
