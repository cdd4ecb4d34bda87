package tournament

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

var (
	psqHeader = regexp.MustCompile(`(?i)^piskvorky\s+(\d{1,3})x(\d{1,3})\b`)
	psqMove   = regexp.MustCompile(`^(\d{1,3})\s*,\s*(\d{1,3})(?:\s*,\s*(-?\d+))?$`)
)

// readPSQ reads one .psq file, or several that were joined. A game's opening is the moves
// that took no time, before the first that did.
func readPSQ(text string) (entries []bookEntry, err error) {
	var inMoves, timed bool
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimSpace(line)
		header, move := psqHeader.FindStringSubmatch(line), psqMove.FindStringSubmatch(line)
		switch {
		case line == "":
		case header != nil:
			entries = append(entries, bookEntry{line: i + 1, width: digits(header[1]), height: digits(header[2]), record: true})
			inMoves, timed = true, false
		case entries == nil:
			return nil, badLine(i+1, fmt.Errorf(`%.40q is not a header such as "Piskvorky 20x20, 11:11, 0"`, line))
		case move == nil:
			inMoves = false
		case !inMoves:
			return nil, badLine(i, fmt.Errorf(`a move such as "10,11,250" is missing, since line %d is one`, i+1))
		default:
			e, x, y := &entries[len(entries)-1], digits(move[1]), digits(move[2])
			if x < 1 || x > e.width || y < 1 || y > e.height {
				return nil, badLine(i+1, fmt.Errorf("%d,%d is not on a board of %d×%d, counted from 1", x, y, e.width, e.height))
			}
			if !timed && digits(move[3]) > 0 {
				e.marked, timed = len(e.moves), true
			}
			e.moves = append(e.moves, rules.Cell{X: x - 1, Y: y - 1})
		}
	}
	return entries, nil
}

// digits returns the number that a pattern has matched, or 0 if it matched none.
func digits(text string) int {
	number, _ := strconv.Atoi(text)
	return number
}
