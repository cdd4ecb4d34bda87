package tournament

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

// sgfOpeningMove is the comment with which c-gomoku-cli marks a move of the opening.
const sgfOpeningMove = "opening move"

var (
	sgfGame = regexp.MustCompile(`\(\s*;`)
	sgfSize = regexp.MustCompile(`^(\d{1,2})(?::(\d{1,2}))?$`)

	// A value ends at a bracket that more SGF follows, since some writers escape none in a name.
	sgfValue = regexp.MustCompile(`^(?s)\[((?:\\.|[^\\])*?)\]\s*(?:[;()\[]|[A-Za-z]+\s*\[|$)`)
)

// sgfReader reads the main line of each game of a collection.
type sgfReader struct {
	rest string
	line int
}

func readSGF(text string) (entries []bookEntry, err error) {
	r := sgfReader{rest: text, line: 1}
	for {
		start := sgfGame.FindStringIndex(r.rest)
		if start == nil {
			return entries, nil
		}
		r.skip(start[0] + 1)
		entry, err := r.readGame()
		if err != nil {
			return nil, badLine(r.line, err)
		}
		entries = append(entries, entry)
	}
}

func (r *sgfReader) skip(bytes int) {
	r.line += strings.Count(r.rest[:bytes], "\n")
	r.rest = r.rest[bytes:]
}

// readGame reads to the bracket that closes a game. Its main line ends at the first that closes anything.
func (r *sgfReader) readGame() (bookEntry, error) {
	game := sgfRecord{bookEntry: bookEntry{line: r.line, record: true}}
	property, afterValue, mainLine := "", false, true
	for depth := 1; depth > 0; {
		if r.rest == "" {
			r.line = game.line
			return bookEntry{}, errors.New("the game that begins there is not closed")
		}
		length := 1
		switch c := r.rest[0]; {
		case c == '(':
			depth++
		case c == ')':
			depth, mainLine = depth-1, false
		case c == ';':
			game.endNode()
		case c >= 'A' && c <= 'Z' && afterValue:
			property, afterValue = string(c), false
		case c >= 'A' && c <= 'Z' && len(property) <= len("AB"): // longer names are all alike to us
			property += string(c)
		case c == '[':
			value := sgfValue.FindStringSubmatch(r.rest)
			if value == nil {
				return bookEntry{}, errors.New("a value has no closing ]")
			}
			if mainLine {
				if err := game.set(property, strings.TrimSpace(value[1])); err != nil {
					return bookEntry{}, err
				}
			}
			length, afterValue = len(value[1])+len("[]"), true
		}
		r.skip(length)
	}
	game.endNode()
	return game.bookEntry, nil
}

// sgfRecord gathers the properties of one game.
type sgfRecord struct {
	bookEntry
	black, white []rules.Cell // of the node being read
	inOpening    bool         // that node is marked
}

func (g *sgfRecord) set(property, value string) error {
	switch property {
	case "SZ":
		size := sgfSize.FindStringSubmatch(value)
		if size == nil {
			return fmt.Errorf("%.20q is not the size of a board", value)
		}
		g.width, g.height = digits(size[1]), digits(cmp.Or(size[2], size[1]))
	case "RE":
		g.finished = value != "" && value != "?"
	case "C":
		g.inOpening = value == sgfOpeningMove
	case "B", "AB":
		return addPoint(&g.black, value)
	case "W", "AW":
		return addPoint(&g.white, value)
	}
	return nil
}

// addPoint adds nothing for a pass.
func addPoint(cells *[]rules.Cell, point string) error {
	switch lower := strings.ToLower(point); {
	case point == "":
	case len(lower) != 2 || min(lower[0], lower[1]) < 'a' || max(lower[0], lower[1]) > 'z':
		return fmt.Errorf("%.20q is not a point, which is two letters", point)
	default:
		*cells = append(*cells, rules.Cell{X: int(lower[0] - 'a'), Y: int(lower[1] - 'a')})
	}
	return nil
}

// endNode plays the node's stones in turn. Stones that were set up count as the opening.
func (g *sgfRecord) endNode() {
	stones := len(g.black) + len(g.white)
	for range stones {
		next := &g.black
		if len(g.moves)%2 == 1 {
			next = &g.white
		}
		if len(*next) == 0 {
			g.unfit = g.unfit || g.marked == 0 && len(g.moves) < longestOpening
			break
		}
		g.moves, *next = append(g.moves, (*next)[0]), (*next)[1:]
	}
	if g.inOpening || stones > 1 {
		g.unfit, g.marked = g.unfit || len(g.black)+len(g.white) > 0, len(g.moves)
	}
	g.black, g.white, g.inOpening = nil, nil, false
}
