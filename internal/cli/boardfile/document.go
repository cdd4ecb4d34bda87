package boardfile

import (
	"bytes"
	"cmp"
	"encoding/json"
	"math"
	"strconv"
	"strings"

	"github.com/tictactoe/tictactoe/rules"
)

// document returns an error only for bad syntax. Any other error is in the Document,
// and the parser is then just past its end.
func (p *parser) document() (d Document, err error) {
	start := p.position
	switch p.peek() {
	case '{':
	case '[':
		p.advance()
		if p.peek() == 0 {
			return d, p.expected("a document")
		}
		return d, start.errorf("a list is not a document; put the board in one such as %s", example)
	default:
		return d, p.expected("the { that begins a document")
	}

	once := func(seen *bool, key string) {
		if *seen {
			p.setTypeError(p.position, "%q is given twice", key)
		}
		*seen = true
	}
	err = p.members(func(key string) (err error) {
		switch normalizeKey(key) {
		case "linelength":
			once(&p.hasLength, "lineLength")
			d.LineLength, err = p.lineLength()
		case "rule":
			once(&p.hasRule, "rule")
			d.Rule, err = p.rule()
		case "board":
			once(&p.hasBoard, "board")
			d.Board, err = p.board()
		case "id":
			d.ID, err = p.id()
		default:
			err = p.skipValue()
		}
		return err
	})
	if !p.hasBoard {
		p.setTypeError(start, `this document has no "board"`)
	}
	d.Rule = cmp.Or(d.Rule, p.defaultRule)
	switch {
	case p.hasLength:
	case d.Rule != rules.Classic:
		d.LineLength = rules.GomokuLine
	case len(d.Board) == rules.MinSize && len(d.Board[0]) == rules.MinSize:
		d.LineLength = rules.MinSize
	default:
		p.setTypeError(start, `this document has no "lineLength"`)
	}
	d.Err = p.typeError
	return d, err
}

func (p *parser) setTypeError(at position, format string, args ...any) {
	if p.typeError == nil {
		p.typeError = at.errorf(format, args...)
	}
}

var keySeparators = strings.NewReplacer("_", "", "-", "", " ", "")

// normalizeKey makes LineLength, line_length and LINE-LENGTH the same.
func normalizeKey(key string) string {
	return keySeparators.Replace(strings.ToLower(key))
}

// id returns the value as it was written if that is JSON, and otherwise as a string.
func (p *parser) id() (json.RawMessage, error) {
	start := p.position
	text, err := p.value()
	if err != nil {
		return nil, err
	}
	if written := p.since(start); json.Valid(written) {
		return bytes.Clone(written), nil
	}
	return json.Marshal(text)
}

func (p *parser) lineLength() (int, error) {
	start := p.position
	text, err := p.value()
	if err != nil {
		return 0, err
	}
	text = strings.TrimFunc(text, isBlank)
	number, _ := strconv.ParseFloat(text, 64)
	if !numberForm.MatchString(text) || number != math.Trunc(number) || math.Abs(number) > math.MaxInt32 {
		p.setTypeError(start, `"lineLength" must be a whole number from 3 to 10, not %.20s`, p.since(start))
		return 0, nil
	}
	return int(number), nil
}

// rule takes null and "" for none.
func (p *parser) rule() (rule rules.Rule, err error) {
	start := p.position
	text, err := p.value()
	if err == nil && rule.UnmarshalText([]byte(strings.ToLower(strings.TrimFunc(text, isBlank)))) != nil {
		p.setTypeError(start, `"rule" must be "freestyle" or "exact", not %.20s`, p.since(start))
	}
	return rule, err
}

func (p *parser) board() (rows [][]string, err error) {
	if p.peek() != '[' {
		p.setTypeError(p.position, `"board" must be a list of rows`)
		return nil, p.skipValue()
	}
	rows = make([][]string, 0, 3)
	err = p.items(']', func() error {
		row, err := p.row(len(rows) + 1)
		rows = append(rows, row)
		return err
	})
	return rows, err
}

// row leaves a cell that is no mark as it is, for the rules to name.
func (p *parser) row(number int) (cells []string, err error) {
	if p.peek() != '[' {
		p.setTypeError(p.position, `row %d must be a list of cells, such as ["X", "", "O"]`, number)
		return nil, p.skipValue()
	}
	cells = make([]string, 0, 3)
	err = p.items(']', func() error {
		text, err := p.value()
		text = strings.TrimFunc(text, isBlank)
		if text == "x" || text == "o" {
			text = strings.ToUpper(text)
		}
		cells = append(cells, text)
		return err
	})
	return cells, err
}
