package boardfile

import (
	"errors"
	"strings"
)

// recover goes from a mistake of syntax to where the next document is likely to
// begin, and returns the error to report. It starts again from the document's
// own start, since a line that was cut short runs on into the good ones after it.
func (r *reader) recover(start place, err error) error {
	tooLong := r.overLimit()
	r.rewind(start)
	opener := r.peek()
	r.release()

	if open, last := r.skipBrokenLine(); open && (opener == '{' || opener == '[') {
		r.skipContinuation(start.column, last == '{')
	}

	mistake, _ := errors.AsType[*placedError](err)
	switch {
	case mistake.line > start.line && mistake.offset >= r.offset:
		return start.errorf("this document is cut short: it has no closing }")
	case tooLong:
		return start.errorf("this document is longer than %d KiB", maxDocumentBytes>>10)
	default:
		return err
	}
}

// skipBrokenLine passes a document's first line, or as much of it as is before
// another document. It reports whether the document seems to go on below, and
// its last character.
func (r *reader) skipBrokenLine() (open bool, previous rune) {
	var quote rune
	depth := 0
	for c := r.peek(); c != end && isInLine(c); c = r.peek() {
		switch {
		case quote != 0:
			if c == quote && previous != '\\' {
				quote = 0
			}
		case isQuote(c):
			quote = c
		case depth == 0 && previous == '}' && (c == '{' || c == ']' && r.list != nil):
			return false, previous
		case c == '{':
			depth++
		case c == '}':
			depth--
		}
		r.advance()
		if !isBlank(c) && (c != ',' || depth > 0) {
			previous = c
		}
	}
	return previous != '}' && (depth > 0 || previous == '[' || previous == ']'), previous
}

// skipContinuation passes the lines that belong to a document which began at
// this column: those indented further, and those that only its inside could
// begin with. If it is laid out as a block, that is any but a new document.
func (r *reader) skipContinuation(column int, block bool) {
	for {
		r.skipWhile(isBlank)
		start := r.hold()
		first := r.peek()
		r.skipWhile(isInWord)
		r.skipWhile(isIndent)
		inside := isInWord(first) && r.peek() == ':' || strings.ContainsRune(`"'[]},/#`, first) || block && first != '{'
		r.rewind(start)
		r.release()

		indented := start.column > column
		endsList := first == ']' && r.list != nil && start.column <= r.list.column
		if first == end || endsList || !indented && !inside {
			return
		}
		if !indented && r.skip('}') {
			return
		}
		r.skipWhile(isInLine)
	}
}
