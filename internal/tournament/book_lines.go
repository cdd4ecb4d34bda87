package tournament

import (
	"encoding/json"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"unicode"

	"github.com/tictactoe/tictactoe/rules"
)

var (
	posLine = regexp.MustCompile(`^([a-z][0-9]{1,2}[\s,;]*)+$`)
	posMove = regexp.MustCompile(`([a-z])([0-9]+)`)
)

// readLines reads an entry from each line but those that are blank or begin with #.
func readLines(text string, read func(line string) (bookEntry, error)) (entries []bookEntry, err error) {
	for i, line := range strings.Split(text, "\n") {
		line = strings.TrimFunc(line, isSeparator)
		if line == "" || strings.HasPrefix(line, "#") {
			continue
		}
		entry, err := read(line)
		if err != nil {
			return nil, badLine(i+1, err)
		}
		entry.line = i + 1
		entries = append(entries, entry)
	}
	return entries, nil
}

func isSeparator(r rune) bool {
	return r == ',' || r == ';' || unicode.IsSpace(r)
}

// readNotation reads a line of pos notation, or else of offsets from the centre.
func readNotation(line string, v rules.Variant) (entry bookEntry, err error) {
	line, _, _ = strings.Cut(line, "#")
	if lower := strings.ToLower(line); posLine.MatchString(lower) {
		for _, move := range posMove.FindAllStringSubmatch(lower, -1) {
			row, _ := strconv.Atoi(move[2]) // one or two digits
			entry.moves = append(entry.moves, rules.Cell{X: int(move[1][0] - 'a'), Y: row - 1})
		}
		return entry, nil
	}
	var offsets []int
	for field := range strings.FieldsFuncSeq(line, isSeparator) {
		offset, err := strconv.ParseInt(field, 10, 16)
		if err != nil {
			return entry, fmt.Errorf(`%.40q is neither offsets, as in "0,0, 1,-1", nor pos notation, as in "e5f6"`, line)
		}
		offsets = append(offsets, int(offset))
	}
	if len(offsets)%2 != 0 {
		return entry, fmt.Errorf("each move needs two numbers, but the line has %d", len(offsets))
	}
	for i := 0; i < len(offsets); i += 2 {
		entry.moves = append(entry.moves, rules.Cell{X: v.Width/2 + offsets[i], Y: v.Height/2 + offsets[i+1]})
	}
	return entry, nil
}

// readJSONLine reads a line of games.jsonl.
func readJSONLine(line string) (bookEntry, error) {
	var g struct {
		rules.Variant
		Status       string
		OpeningMoves int
		Moves        []rules.Cell
	}
	if err := json.Unmarshal([]byte(line), &g); err != nil {
		return bookEntry{}, errors.New("it is not a game as games.jsonl has them")
	}
	switch {
	case g.Moves == nil:
		return bookEntry{}, errors.New(`it has no "moves", as a line of games.jsonl has`)
	case g.OpeningMoves < 0 || g.OpeningMoves > len(g.Moves):
		return bookEntry{}, fmt.Errorf(`"openingMoves" must be 0 to %d, not %d`, len(g.Moves), g.OpeningMoves)
	}
	return bookEntry{moves: g.Moves, width: g.Width, height: g.Height, record: true, marked: g.OpeningMoves, finished: g.Status != ""}, nil
}
