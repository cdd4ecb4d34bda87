package tournament

import (
	"fmt"
	"io"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var sgfEscapes = strings.NewReplacer(`\`, `\\`, `]`, `\]`)

// sgfMargins is what follows the winner in a result. A win by a line is "1", as in c-gomoku-cli.
var sgfMargins = map[protocol.Reason]string{
	protocol.ReasonLine: "1", protocol.ReasonResign: "R", protocol.ReasonTime: "T",
	protocol.ReasonForfeit: "F", protocol.ReasonAbandoned: "F",
}

// sgfRules has Gomocup's numbers, as c-gomoku-cli writes them.
var sgfRules = map[rules.Rule]string{rules.Freestyle: "RU[0]", rules.Exact: "RU[1]"}

func writeGamesSGF(w io.Writer, _ Report, eachGame EachGame) error {
	return eachGame(func(g game.Game) error {
		_, err := io.WriteString(w, recordOf(g).sgf(g.CreatedAt.UTC().Format("2006-01-02")))
		return err
	})
}

// sgf writes X as black. SGF has no property for the line length, so the game's comment holds it.
func (g gameRecord) sgf(date string) string {
	var text strings.Builder
	size := fmt.Sprint(g.Width)
	if g.Height != g.Width {
		size = fmt.Sprintf("%d:%d", g.Width, g.Height)
	}
	comment := strings.TrimSuffix(fmt.Sprintf("%d in a row; %s: %s", g.LineLength, g.Reason, g.Detail), ": ")
	if g.Rule == rules.Exact {
		comment = "exactly " + comment
	}
	fmt.Fprintf(&text, "(;FF[4]GM[4]CA[UTF-8]GN[%d]DT[%s]RO[%d]%sSZ[%s]PB[%s]PW[%s]RE[%s]GC[%s]\n",
		g.Number, date, g.Round, sgfRules[g.Rule], size, sgfEscapes.Replace(g.X), sgfEscapes.Replace(g.O), g.sgfResult(), sgfEscapes.Replace(comment))
	for i, move := range g.Moves {
		fmt.Fprintf(&text, ";%c[%c%c]", "BW"[i%2], 'a'+move.X, 'a'+move.Y)
		switch ms, timed := g.timeOf(i); {
		case i < g.OpeningMoves:
			fmt.Fprintf(&text, "C[%s]", sgfOpeningMove)
		case timed:
			fmt.Fprintf(&text, "C[%dms]", ms)
		}
	}
	return text.String() + ")\n\n"
}

func (g gameRecord) sgfResult() string {
	switch {
	case g.Winner == rules.X:
		return "B+" + sgfMargins[g.Reason]
	case g.Winner == rules.O:
		return "W+" + sgfMargins[g.Reason]
	case g.Status == protocol.Tie:
		return "0"
	default:
		return "Void"
	}
}
