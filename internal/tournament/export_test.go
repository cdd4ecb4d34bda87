package tournament

import (
	"archive/zip"
	"io/fs"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var (
	exportedBoard = rules.Variant{Width: 4, Height: 3, LineLength: 3}
	exportedMoves = []rules.Cell{{X: 0}, {X: 3, Y: 2}, {X: 1}, {Y: 1}, {X: 2}}
)

func exported(t *testing.T, name string) string {
	return exportedOn(t, exportedBoard, exportedMoves, name)
}

func exportedOn(t *testing.T, board rules.Variant, moves []rules.Cell, name string) string {
	g := game.Game{
		ID: "id", Slot: game.Slot{Number: 7, Round: 2}, CreatedAt: time.Date(2026, 1, 2, 0, 0, 0, 0, time.UTC),
		Seats: protocol.Sides[game.Seat]{X: game.Seat{Label: `a]\/b`}, O: game.Seat{Player: protocol.Player{Name: "hard"}}},
		Board: positionAfter(board, moves), Moves: moves, OpeningMoves: 2, TimesMs: []int{0, 20, 30},
		Status: protocol.Win, Winner: rules.X, Reason: protocol.ReasonLine,
	}
	var text strings.Builder
	if err := (Report{}).Export(&text, name, func(write func(game.Game) error) error { return write(g) }); err != nil {
		t.Fatal(err)
	}
	if name != PSQArchive {
		return text.String()
	}
	archive, err := zip.NewReader(strings.NewReader(text.String()), int64(text.Len()))
	if err != nil {
		t.Fatal(err)
	}
	file, err := fs.ReadFile(archive, "00007_a-b_hard_1.psq")
	if err != nil {
		t.Fatal(err)
	}
	return string(file)
}

func TestExportsHoldTheBoardTheNamesAndTheTimes(t *testing.T) {
	for name, want := range map[string]string{
		"games.jsonl": `"moves":[[0,0],[3,2],[1,0],[0,1],[2,0]],"timesMs":[0,20,30]}`,
		"games.csv":   "moves,width,height,lineLength,timesMs,rule\n" + `7,2,id,a]\/b,hard,WIN,X,line,,2,"0,0 3,2 1,0 0,1 2,0",4,3,3,0 20 30,` + "\n",
		"games.sgf": `(;FF[4]GM[4]CA[UTF-8]GN[7]DT[2026-01-02]RO[2]SZ[4:3]PB[a\]\\/b]PW[hard]RE[B+1]GC[3 in a row; line]` +
			"\n;B[aa]C[opening move];W[dc]C[opening move];B[ba]C[0ms];W[ab]C[20ms];B[ca]C[30ms])\n",
		PSQArchive: "Piskvorky 4x3, 11:11, 0\n1,1,0\n4,3,0\n2,1,1\n1,2,20\n3,1,30\na]\\/b\nhard\n-1\n",
		"positions.jsonl": `{"id":"7-4","lineLength":3,"board":[["X","X","",""],["","","",""],["","","","O"]],"turn":"O",` +
			`"player":"hard","move":{"x":0,"y":1},"timeMs":20,"result":"LOSS","reason":"line"}`,
	} {
		if got := exported(t, name); !strings.Contains(got, want) {
			t.Errorf("%s is\n%s\nand lacks\n%s", name, got, want)
		}
	}
}

func TestAnExportIsABookOfItsOpenings(t *testing.T) {
	for _, name := range []string{"games.jsonl", "games.sgf", PSQArchive} {
		book, err := ReadBook([]byte(strings.Repeat(exported(t, name), 2)), exportedBoard)
		if err != nil || !reflect.DeepEqual(book, Book{Openings: [][]rules.Cell{exportedMoves[:2]}}) {
			t.Errorf("%s gives %v, %v", name, book, err)
		}
	}
}

func TestExportsOfGomokuHoldItsRuleAndAreBooks(t *testing.T) {
	board := rules.Variant{Width: 20, Height: 20, LineLength: 5, Rule: rules.Exact}
	moves := []rules.Cell{{X: 10, Y: 10}, {X: 11, Y: 9}, {X: 19, Y: 19}}
	for name, want := range map[string]string{
		"games.jsonl":     `"width":20,"height":20,"lineLength":5,"rule":"exact",`,
		"games.csv":       `"10,10 11,9 19,19",20,20,5,0 20 30,exact` + "\n",
		"games.sgf":       `RU[1]SZ[20]PB[a\]\\/b]PW[hard]RE[B+1]GC[exactly 5 in a row; line]` + "\n;B[kk]C[opening move];W[lj]C[opening move];B[tt]",
		PSQArchive:        "Piskvorky 20x20, 11:11, 0\n11,11,0\n12,10,0\n20,20,1\na]\\/b\nhard\n-1\n1,Standard\n",
		"positions.jsonl": `{"id":"7-3","lineLength":5,"rule":"exact","board":[[`,
	} {
		got := exportedOn(t, board, moves, name)
		if !strings.Contains(got, want) {
			t.Errorf("%s is\n%s\nand lacks\n%s", name, got, want)
		}
		if name == "games.csv" || name == "positions.jsonl" {
			continue
		}
		book, err := ReadBook([]byte(got+got), rules.Variant{Rule: rules.Freestyle}.WithDefaults())
		if err != nil || !reflect.DeepEqual(book.Openings, [][]rules.Cell{{{X: 7, Y: 7}, {X: 8, Y: 6}}}) {
			t.Errorf("on 15×15, %s gives %v, %v", name, book, err)
		}
	}
}

func TestStandingsGiveTheRoundOfElimination(t *testing.T) {
	var text strings.Builder
	err := Report{Results: Results{Standings: []Standing{{Name: "a"}, {Name: "b", OutIn: 2}}}}.Export(&text, "standings.csv", nil)
	rows := strings.Split(text.String(), "\n")
	for i, want := range []string{"outIn", "", "2"} {
		if got := strings.Split(rows[i], ",")[13]; got != want || err != nil {
			t.Errorf("row %d has %q, %v", i, got, err)
		}
	}
}
