package boardfile

import (
	"errors"
	"strings"
)

// maxStepsPerByte bounds how often text is read again after mistakes. Only documents that
// begin inside each other's comments come near it. Past it, reading goes on from the mistake.
const maxStepsPerByte = 32

func (r *reader) mayReread(from position) bool {
	return r.steps <= maxStepsPerByte*(from.offset+maxDocumentBytes)
}

// recover moves from a syntax error to where the next document is likely to begin, and
// returns the error to report. It starts again from the document's own start, since a
// line that was cut short runs on into the good ones after it.
func (r *reader) recover(start position, err error) error {
	tooLong := r.overLimit()
	if r.mayReread(start) {
		r.rewind(start)
	}
	r.release()
	if r.peek() != end {
		(&resync{reader: r}).run()
	}

	syntaxErr, _ := errors.AsType[*positionError](err)
	switch {
	case syntaxErr.line > start.line && syntaxErr.offset >= r.offset:
		return start.errorf("this document is cut short: it has no closing }")
	case tooLong:
		return start.errorf("this document is longer than %d KiB", maxDocumentBytes>>10)
	default:
		return err
	}
}

// resync skips text that did not parse. It guesses where that ends from layout and
// brackets, and always stops at a document that does parse.
type resync struct {
	*reader
	opener, closer rune // the brackets that depth counts
	block          bool // its first line ends with the opener

	depth       int
	quote       rune  // that is open on this line
	last        rune  // the last character, other than blanks and commas
	comma       bool  // one has come since last
	lookedAhead int64 // bytes of looking ahead
}

func (r *resync) run() {
	first := r.peek()
	missingBrace := isQuote(first) && r.atKey() // it has lost its {
	r.opener, r.closer = '[', ']'
	if first == '{' || missingBrace {
		r.opener, r.closer = '{', '}'
	}
	if missingBrace {
		r.depth++
	}
	r.consume(first)
	opened := first == r.opener || missingBrace
	whole := r.skipLine(true)
	if !whole || !opened || r.depth <= 0 || r.last == '}' && !r.comma {
		return
	}
	r.block = r.last == r.opener
	for r.continuesOnNextLine() {
		outermost := r.column <= r.margin.column
		whole := r.skipLine(outermost)
		if !whole || outermost && r.depth <= 0 {
			return
		}
	}
}

// skipLine reports false if the bad text ends before the line does. A line is
// outermost unless it is indented further than the first.
func (r *resync) skipLine(outermost bool) (whole bool) {
	// In a list on one line, a # or // taken for a comment would hide all the rest.
	comments := r.list == nil || r.list.line != r.line
	var previous rune
	for c := r.peek(); c != end && isInLine(c); previous, c = c, r.peek() {
		switch {
		case c == '{' && r.atDocument(r.last == '}'),
			c == ']' && (outermost || previous == '}' && r.depth <= 0) && r.atListEnd():
			return false
		case comments && r.quote == 0 && isBlank(previous) && r.atWholeComment():
			_ = r.skipComment()
		case c == r.quote && previous == '\\':
			r.advance()
		default:
			r.consume(c)
		}
	}
	r.quote = 0
	return true
}

// consume passes the character that peek has just returned.
func (r *resync) consume(c rune) {
	r.advance()
	switch {
	case c == r.quote:
		r.quote = 0
	case r.quote != 0:
	case isQuote(c):
		r.quote = c
	case c == r.opener:
		r.depth++
	case c == r.closer:
		r.depth--
	}
	if c == ',' {
		r.comma = true
	} else if !isBlank(c) {
		r.last, r.comma = c, false
	}
}

// continuesOnNextLine moves to the next line with text, and reports whether that is part of
// the bad text: it is indented further, or begins as only the inside of a document can.
func (r *resync) continuesOnNextLine() bool {
	r.skipWhile(isBlank)
	for r.atWholeComment() {
		_ = r.skipComment()
		r.skipWhile(isBlank)
	}
	switch first := r.peek(); {
	case first == end,
		first == '{' && (r.column <= r.margin.column || r.atDocument(true) || r.exhausted()),
		first == '[' && r.atList(),
		first == ']' && r.list != nil && r.column <= r.list.column:
		return false
	case r.column > r.margin.column || r.block || first == r.closer:
		return true
	case r.depth <= 0:
		return false
	case first == '[' && r.opener == '[':
		return r.comma
	default:
		return strings.ContainsRune(`"'[]},/`, first) || r.atKey()
	}
}
