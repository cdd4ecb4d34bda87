package boardfile

import (
	"bytes"
	"fmt"
	"io"
	"slices"
	"unicode"
	"unicode/utf8"

	textunicode "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

const (
	maxDocumentBytes = 64 << 10
	readBytes        = 32 << 10
	byteOrderMark    = "\uFEFF"

	// end is what peek gives past the input, or past a document's limit.
	end rune = -1
)

// position is a place in the input. Lines and columns count from 1.
type position struct {
	offset       int64
	line, column int
	afterCR      bool // so that CRLF is one line break
}

func (p position) errorf(format string, args ...any) error {
	return &positionError{p, fmt.Sprintf(format, args...)}
}

type positionError struct {
	position
	cause string
}

func (e *positionError) Error() string {
	return fmt.Sprintf("line %d, column %d: %s", e.line, e.column, e.cause)
}

// scanner reads characters. While it holds a position it can go back there, and
// will go no further from it than a document may be long.
type scanner struct {
	position
	input   io.Reader
	readErr error

	window []byte
	base   int64 // the offset of window[0]
	held   int64 // the offset that must stay in the window, or -1
	width  int   // of the character that peek gave
	steps  int64 // characters passed, counting each one again when it is reread

	// The text last searched for the end of each kind of comment.
	lineComment, blockComment searchedRange
}

// newScanner reads UTF-8, or UTF-16 that begins with a byte-order mark.
func newScanner(input io.Reader) *scanner {
	text := transform.NewReader(input, textunicode.BOMOverride(transform.Nop))
	return &scanner{position: position{line: 1, column: 1}, input: text, held: -1}
}

func (s *scanner) hold() position {
	s.held = s.offset
	return s.position
}

func (s *scanner) release()           { s.held = -1 }
func (s *scanner) rewind(to position) { s.position = to }

func (s *scanner) overLimit() bool {
	return s.held >= 0 && s.offset-s.held >= maxDocumentBytes
}

// since returns the text from a position that is held. It lasts until the next peek.
func (s *scanner) since(p position) []byte {
	return s.window[p.offset-s.base : s.offset-s.base]
}

// peek returns the next character. It waits for no more input than that needs.
func (s *scanner) peek() rune {
	if s.overLimit() {
		return end
	}
	for {
		rest := s.window[s.offset-s.base:]
		switch {
		case len(rest) > 0 && rest[0] < utf8.RuneSelf:
			s.width = 1
			return rune(rest[0])
		case utf8.FullRune(rest) || len(rest) > 0 && s.readErr != nil:
			var c rune
			c, s.width = utf8.DecodeRune(rest)
			return c
		case s.readErr != nil:
			return end
		}
		s.fill()
	}
}

// advance passes the character that peek has just returned.
func (s *scanner) advance() {
	c := s.window[s.offset-s.base]
	switch {
	case c == '\n' && s.afterCR:
	case c == '\n' || c == '\r':
		s.line, s.column = s.line+1, 1
	case c == byteOrderMark[0] && bytes.HasPrefix(s.window[s.offset-s.base:], []byte(byteOrderMark)): // it has no width
	default:
		s.column++
	}
	s.offset, s.afterCR = s.offset+int64(s.width), c == '\r'
	s.steps++
}

// skip passes the next character if it is c.
func (s *scanner) skip(c rune) bool {
	if s.peek() != c {
		return false
	}
	s.advance()
	return true
}

func (s *scanner) skipWhile(wanted func(rune) bool) {
	for c := s.peek(); c != end && wanted(c); c = s.peek() {
		s.advance()
	}
}

func (s *scanner) fill() {
	keep := s.offset
	if s.held >= 0 {
		keep = s.held
	}
	s.window, s.base = slices.Delete(s.window, 0, int(keep-s.base)), keep
	s.window = slices.Grow(s.window, readBytes)
	var n int
	n, s.readErr = s.input.Read(s.window[len(s.window):cap(s.window)])
	s.window = s.window[:len(s.window)+n]
}

// isBlank includes the byte-order mark, of which joined files have several, and
// the marks that end a DOS file and begin a JSON sequence.
func isBlank(c rune) bool {
	return unicode.IsSpace(c) || c == '\uFEFF' || c == '\x1a' || c == '\x1e'
}

func isInLine(c rune) bool { return c != '\n' && c != '\r' }
func isIndent(c rune) bool { return isBlank(c) && isInLine(c) }
func isQuote(c rune) bool  { return c == '"' || c == '\'' }

// isInWord is true of what makes up a number, null, or a key without quotes.
func isInWord(c rune) bool {
	return unicode.IsLetter(c) || unicode.IsDigit(c) || c == '_' || c == '$' || c == '.' || c == '+' || c == '-'
}
