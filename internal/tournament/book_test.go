package tournament

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const fourMoves = "[[{5 5} {6 4} {3 5} {4 4}]] 0"

var books = map[string]string{
	"0,0, 1,-1,-2,0\r\n\r\n-10,0\r\n4,4":     "[[{5 5} {6 4} {3 5}] [{9 9}]] 1",
	"\ufeff# mine\n0,0 # the centre\n0,0,\n": "[[{5 5}]] 0",
	"\xff\xfee\x005\x00\r\x00\n\x00":         "[[{4 4}]] 0",
	"e5f6d10\rH8 G7 I9\rk1":                  "[[{4 4} {5 5} {3 9}] [{7 7} {6 6} {8 8}]] 1",
	"a1a2b1b2c1c2d1d2e1\na1":                 "[[{0 0}]] 1",
	"Piskvorky 20x20, 11:11, 0\n11,11,0\n12,10,0\n9,11,45\n1,1,0\na.zip\nb.exe\n-1\n1,Renju\n": "[[{5 5} {6 4}]] 0",
	"Piskvorky 15x15, 0:0, 1\r\n8,8\r\n9,7\r\n":                                                "[[{5 5} {6 4}]] 0",
	" (;GM[4]SZ[20]PB[a [b] c]RE[B+1]\n;B[kk]C[opening move];W[lj]C[9ms])\n\n(;SZ[20];B[aa])":  "[[{5 5}]] 1",
	"(;SZ[15]RE[W+R]B[hh];W[ig](;B[fh];W[gg];B[aa])(;B[bb]))":                                  fourMoves,
	"(;AB[ff][df]AW[ge][ee];B[aa])":                                                            fourMoves,
	"(;B[aa];B[bb])(;B[cc]C[a \\] ;B[dd\\]])":                                                  "[[{2 2}]] 1",
	`{"status":"WIN","openingMoves":0,"moves":[[5,5],[6,4],[3,5],[4,4],[0,0]]}`:                fourMoves,
	`{"width":6,"height":6,"openingMoves":1,"moves":[[3,3],[0,0]]}`:                            "[[{5 5}]] 0",
}

var badBooks = map[string]string{
	" \n":                             "has no openings",
	"9,9\n":                           "No opening of the book fits",
	"0,0\n\n1,1, 2\n":                 "line 3: each move needs two numbers",
	"e5\ne5f\n":                       `line 2: "e5f" is neither`,
	"e5\nf6f6":                        "line 2: move 2 is on a cell that is already taken",
	"Piskvorky 20x20\n0,3,0":          "line 2: 0,3 is not on a board",
	"Piskvorky 20x20\n1,1\n2;x\n3,3":  "line 3: a move such as",
	"Piskvorky\n":                     "line 1: \"Piskvorky\" is not a header",
	"(;B[aa])\n(;B[aa]\n;W[bb]":       "line 2: the game that begins there is not closed",
	"(;SZ[9]\n;B[a1])":                `line 2: "a1" is not a point`,
	"{\"moves\":[[0,0]]}\n{\"moves\"": "line 2: it is not a game",
	`{"moves":[],"openingMoves":1}`:   `line 1: "openingMoves" must be 0 to 0`,
	`{"board":[]}`:                    `line 1: it has no "moves"`,
}

func TestBooksAreToldApartByContent(t *testing.T) {
	for text, want := range books {
		book, err := ReadBook([]byte(text), tenOfFive)
		if got := fmt.Sprint(book.Openings, book.Skipped); got != want || err != nil {
			t.Errorf("%q gives %s, %v", text, got, err)
		}
	}
}

func TestABadBookNamesItsLine(t *testing.T) {
	for text, want := range badBooks {
		_, err := ReadBook([]byte(text), tenOfFive)
		if refusal, ok := errors.AsType[*protocol.Error](err); !ok || refusal.Code != protocol.BadRequest || !strings.Contains(refusal.Message, want) {
			t.Errorf("%q gives %v", text, err)
		}
	}
}

func FuzzEveryOpeningOfABookCanBePlayed(f *testing.F) {
	for text := range books {
		f.Add(text)
	}
	f.Fuzz(func(t *testing.T, text string) {
		book, _ := ReadBook([]byte(text), tenOfFive)
		for _, opening := range book.Openings {
			game := positionAfter(tenOfFive, opening)
			if game.Status() != rules.Play || len(game.LegalMoves()) != 100-len(opening) {
				t.Errorf("%q gives %v", text, opening)
			}
		}
	})
}
