package boardfile

import (
	"regexp"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/tictactoe/tictactoe/rules"
)

const maxDepth = 32

var numberForm = regexp.MustCompile(`^[+-]?(\d+\.?\d*|\.\d+)([eE][+-]?\d+)?$`)

// parser reads one document. A mistake of syntax is returned at once, since the
// parser then no longer knows where it is.
type parser struct {
	*scanner
	depth       int
	defaultRule rules.Rule

	hasLength, hasRule, hasBoard bool // the key has been read

	// typeError is the first value that was well formed but of the wrong kind.
	typeError error
}

// items reads a list or an object, calling item at the start of each part.
func (p *parser) items(closer rune, item func() error) error {
	p.depth++
	if p.depth > maxDepth {
		return p.errorf("lists and objects are nested more than %d deep", maxDepth)
	}
	p.advance()
	separated := true
	for {
		if err := p.skipBlank(); err != nil {
			return err
		}
		if p.skip(closer) {
			p.depth--
			return nil
		}
		if !separated {
			return p.expected("a comma or " + string(closer))
		}
		if err := item(); err != nil {
			return err
		}
		if err := p.skipBlank(); err != nil {
			return err
		}
		separated = p.skip(',')
	}
}

// members reads an object, calling value at the start of each value.
func (p *parser) members(value func(key string) error) error {
	return p.items('}', func() (err error) {
		var key string
		switch c := p.peek(); {
		case isQuote(c):
			key, err = p.quoted()
		case isInWord(c):
			key = p.word()
		default:
			err = p.expected("a key")
		}
		if err == nil {
			err = p.skipBlank()
		}
		if err == nil && !p.skip(':') {
			err = p.expected("a colon")
		}
		if err == nil {
			err = p.skipBlank()
		}
		if err != nil {
			return err
		}
		return value(key)
	})
}

// value reads anything. It returns a string's content, "" for null, and the
// text of anything else as it was written.
func (p *parser) value() (text string, err error) {
	start := p.position
	switch c := p.peek(); {
	case isQuote(c):
		return p.quoted()
	case c == '[':
		err = p.items(']', p.skipValue)
	case c == '{':
		err = p.members(func(string) error { return p.skipValue() })
	default:
		return p.literal()
	}
	if err != nil {
		return "", err
	}
	return string(p.since(start)), nil
}

func (p *parser) skipValue() error {
	_, err := p.value()
	return err
}

func (p *parser) literal() (string, error) {
	start := p.position
	word := p.word()
	switch {
	case word == "":
		return "", p.expected("a value")
	case word == "null":
		return "", nil
	case word == "true" || word == "false" || numberForm.MatchString(word):
		return word, nil
	default:
		return "", start.errorf("%.20q is not a value; put text in quotes", word)
	}
}

func (p *parser) word() string {
	start := p.position
	p.skipWhile(isInWord)
	return string(p.since(start))
}

func (p *parser) quoted() (string, error) {
	opening, quote := p.position, p.peek()
	p.advance()
	start := p.position
	var unescaped strings.Builder
	for {
		p.skipWhile(func(c rune) bool { return c != quote && c != '\\' && isInLine(c) })
		text := string(p.since(start))
		switch {
		case p.peek() == quote:
			p.advance()
			return unescaped.String() + text, nil
		case p.peek() != '\\':
			return "", opening.errorf("this text has no closing %c on its line", quote)
		}
		c, err := p.escape()
		if err != nil {
			return "", err
		}
		unescaped.WriteString(text + string(c))
		start = p.position
	}
}

func (p *parser) escape() (rune, error) {
	start := p.position
	p.advance()
	if p.skip('u') {
		digits := p.position
		p.skipWhile(func(c rune) bool { return p.offset-digits.offset < 4 && isInWord(c) })
		if code, err := strconv.ParseUint(string(p.since(digits)), 16, 16); err == nil && p.offset-digits.offset == 4 {
			return rune(code), nil
		}
	} else if i := strings.IndexRune(`"'\/bfnrt`, p.peek()); i >= 0 {
		p.advance()
		return rune("\"'\\/\b\f\n\r\t"[i]), nil
	}
	return 0, start.errorf(`this \ begins no escape that JSON has; for a backslash, write \\`)
}

func (p *parser) expected(what string) error {
	switch c := p.peek(); {
	case c == end:
		return p.errorf("expected %s, but the input ends", what)
	case c == utf8.RuneError || c == 0: // other Unicode encodings are full of zero bytes
		return p.errorf("expected %s, but this is not text in UTF-8 or UTF-16 with a byte-order mark; save it as UTF-8", what)
	case strings.ContainsRune("“”„‘’", c):
		return p.errorf(`expected %s, not the curly quote %c; use a straight one, "`, what, c)
	default:
		return p.errorf("expected %s, not %q", what, c)
	}
}
