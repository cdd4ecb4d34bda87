package boardfile

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/rules"
)

// sixInARow returns a 20×20 board on which X has just made six, in its last corner.
func sixInARow() string {
	game, _ := rules.New(rules.Variant{Width: 20, Height: 20, LineLength: 5, Rule: rules.Exact})
	for i, x := range []int{14, 15, 16, 18, 19} {
		game, _ = game.Play(rules.Cell{X: x, Y: 19})
		game, _ = game.Play(rules.Cell{X: 2 * i})
	}
	game, _ = game.Play(rules.Cell{X: 17, Y: 19})
	text, _ := json.MarshalIndent(game.Rows(), "", strings.Repeat(" ", 8))
	return string(text)
}

func TestADocumentsRuleComesBeforeTheDefault(t *testing.T) {
	for _, c := range []struct {
		fields   string
		fallback rules.Rule
		want     string
	}{
		{`"rule":"freestyle"`, rules.Classic, "WIN"},
		{`Rule: ' Exact ', lineLength: 5`, rules.Classic, "PLAY"},
		{`"rule":"exact"`, rules.Freestyle, "PLAY"},
		{`"id":1`, rules.Freestyle, "WIN"},
		{`"rule":null`, rules.Exact, "PLAY"},
		{`"rule":"","lineLength":5`, rules.Classic, "ERRORthe height must be 3 to 10 rows, not 20"},
		{`"id":1`, rules.Classic, `ERRORline 1, column 1: this document has no "lineLength"`},
		{`"lineLength":4`, rules.Exact, "ERRORunder the exact rule the line length must be 5, not 4"},
		{`"rule":"renju"`, rules.Exact, `ERRORline 1, column 9: "rule" must be "freestyle" or "exact", not "renju"`},
		{`"rule":0`, rules.Classic, `ERRORline 1, column 9: "rule" must be "freestyle" or "exact", not 0`},
		{`"rule":["exact"]`, rules.Classic, `ERRORline 1, column 9: "rule" must be "freestyle" or "exact", not ["exact"]`},
		{`"rule":"exact","rule":"exact"`, rules.Classic, `ERRORline 1, column 24: "rule" is given twice`},
	} {
		got := ""
		for document := range Read("", strings.NewReader("{"+c.fields+`,"board":`+sixInARow()+"}"), c.fallback) {
			verdict := document.Check()
			got += string(verdict.Status) + verdict.Error
		}
		if got != c.want {
			t.Errorf("%s under %q gives %s, not %s", c.fields, c.fallback, got, c.want)
		}
	}
}
