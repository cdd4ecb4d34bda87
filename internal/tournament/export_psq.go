package tournament

import (
	"archive/zip"
	"fmt"
	"io"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/rules"
)

// PSQArchive is the export that holds a .psq file for each game.
const PSQArchive = "games.psq.zip"

// PSQName matches the name of each file in [PSQArchive].
var PSQName = regexp.MustCompile(`^\d+_[A-Za-z0-9-]*_[A-Za-z0-9-]*_[012]\.psq$`)

var unsafeInFileName = regexp.MustCompile(`[^A-Za-z0-9]+`)

var (
	psqResults = map[rules.Mark]int{rules.X: 1, rules.O: 2}

	// psqLeagues are Gomocup's names for the rules.
	psqLeagues = map[rules.Rule]string{rules.Freestyle: "Freestyle", rules.Exact: "Standard"}
)

func writePSQArchive(w io.Writer, _ Report, eachGame EachGame) error {
	archive := zip.NewWriter(w)
	err := eachGame(func(g game.Game) error {
		record := recordOf(g)
		file, err := archive.CreateHeader(&zip.FileHeader{Name: record.psqName(), Method: zip.Deflate, Modified: g.CreatedAt.UTC()})
		if err == nil {
			_, err = io.WriteString(file, record.psq())
		}
		return err
	})
	if err != nil {
		return err
	}
	return archive.Close()
}

// psqName holds the result, since the file may not: 1 if X won, 2 if O did, and 0 for a tie.
func (g gameRecord) psqName() string {
	safe := func(name string) string { return unsafeInFileName.ReplaceAllString(name, "-") }
	return fmt.Sprintf("%05d_%.40s_%.40s_%d.psq", g.Number, safe(g.X), safe(g.O), psqResults[g.Winner])
}

// psq gives the move after the opening at least 1 ms, since only a time shows where an opening ends.
func (g gameRecord) psq() string {
	var text strings.Builder
	fmt.Fprintf(&text, "Piskvorky %dx%d, 11:11, 0\n", g.Width, g.Height)
	for i, move := range g.Moves {
		ms, _ := g.timeOf(i)
		if i == g.OpeningMoves && i > 0 {
			ms = max(ms, 1)
		}
		fmt.Fprintf(&text, "%d,%d,%d\n", move.X+1, move.Y+1, ms)
	}
	fmt.Fprintf(&text, "%s\n%s\n-1\n", g.X, g.O)
	if g.Rule != rules.Classic { // Gomocup's archives end with such a line
		fmt.Fprintf(&text, "%d,%s\n", psqResults[g.Winner], psqLeagues[g.Rule])
	}
	return text.String()
}
