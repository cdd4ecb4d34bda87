package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

const (
	// A record that marks no opening is one itself, if it has no result and at most
	// longestOpening moves. Otherwise its first prefixMoves are.
	longestOpening = 12
	prefixMoves    = 4
)

// Book is the openings of a file, for one board.
type Book struct {
	Openings [][]rules.Cell // each once, in the order of the file
	Skipped  int            // since they leave the board, or end the game
}

// bookEntry is an opening or a game, as its file has it.
type bookEntry struct {
	line          int
	moves         []rules.Cell
	width, height int // of the board that it was played on; zero if that is taken to be ours

	record   bool // it may go on past its opening
	marked   int  // the moves that a record calls its opening
	finished bool // a record gives a result
	unfit    bool // its sides do not take turns, from X
}

var (
	lineEnds = strings.NewReplacer("\r\n", "\n", "\r", "\n")
	sgfStart = regexp.MustCompile(`(?m)^\s*\(\s*;`)
	psqStart = regexp.MustCompile(`(?i)^\s*piskvorky`)
)

// ReadBook reads openings in offset or pos notation, or from games in .psq, SGF or
// games.jsonl. Any error is a [protocol.BadRequest], and so is a book with no opening for v.
func ReadBook(text []byte, v rules.Variant) (Book, error) {
	empty, err := rules.New(v)
	if err != nil {
		return Book{}, protocol.BadRequest.Errorf("There is no such board: %v.", err)
	}
	text, _, _ = transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), text) // it replaces what it cannot decode
	entries, err := readEntries(lineEnds.Replace(string(text)), v)
	if err != nil {
		return Book{}, err
	}
	var book Book
	seen := map[string]bool{}
	for _, entry := range entries {
		opening, err := entry.openingOn(empty)
		if err != nil {
			return Book{}, err
		}
		switch key := fmt.Sprint(opening); {
		case opening == nil:
			book.Skipped++
		case !seen[key]:
			book.Openings, seen[key] = append(book.Openings, opening), true
		}
	}
	switch {
	case len(entries) == 0:
		return book, protocol.BadRequest.Errorf("The book has no openings.")
	case len(book.Openings) == 0:
		return book, protocol.BadRequest.Errorf("No opening of the book fits the board, which is %v. It has %d.", v, book.Skipped)
	}
	return book, nil
}

func readEntries(text string, v rules.Variant) ([]bookEntry, error) {
	switch {
	case psqStart.MatchString(text):
		return readPSQ(text)
	case strings.HasPrefix(strings.TrimSpace(text), "{"):
		return readLines(text, readJSONLine)
	case sgfStart.MatchString(text):
		return readSGF(text)
	default:
		return readLines(text, func(line string) (bookEntry, error) { return readNotation(line, v) })
	}
}

func badLine(number int, cause error) error {
	return protocol.BadRequest.Errorf("The book cannot be read at line %d: %v.", number, cause)
}

// openingOn returns nil if the opening does not fit. One from another board keeps its
// offsets from the centre.
func (e bookEntry) openingOn(game rules.Game) ([]rules.Cell, error) {
	moves := e.moves
	switch {
	case e.marked > 0:
		moves = moves[:e.marked]
	case e.record && (e.finished || len(moves) > longestOpening || e.endsGame(game)):
		moves = moves[:min(prefixMoves, len(moves))]
	}
	var opening []rules.Cell
	for i, move := range moves {
		cell := e.cellOn(game.Variant(), move)
		next, err := game.Play(cell)
		if errors.Is(err, rules.ErrCellTaken) {
			return nil, badLine(e.line, fmt.Errorf("move %d is on a cell that is already taken", i+1))
		}
		if e.unfit || err != nil || next.Status() != rules.Play {
			return nil, nil
		}
		game, opening = next, append(opening, cell)
	}
	return opening, nil
}

// endsGame reports whether the moves end a game, as far as they fit its board.
func (e bookEntry) endsGame(game rules.Game) bool {
	for _, move := range e.moves {
		next, err := game.Play(e.cellOn(game.Variant(), move))
		if err != nil {
			break
		}
		game = next
	}
	return game.Status() != rules.Play
}

func (e bookEntry) cellOn(v rules.Variant, c rules.Cell) rules.Cell {
	return rules.Cell{X: c.X - cmp.Or(e.width, v.Width)/2 + v.Width/2, Y: c.Y - cmp.Or(e.height, v.Height)/2 + v.Height/2}
}
