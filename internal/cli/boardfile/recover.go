package boardfile

import (
	"errors"
	"strings"
)

// maxStepsPerByte bounds how often text is read again after mistakes. Only documents that
// begin inside each other's comments come near it. Past it, reading goes on from the mistake.
const maxStepsPerByte = 32

func (r *reader) mayReread(from place) bool {
	return r.steps <= maxStepsPerByte*(from.offset+maxDocumentBytes)
}

// recover goes from a mistake of syntax to where the next document is likely to
// begin, and returns the error to report. It starts again from the document's
// own start, since a line that was cut short runs on into the good ones after it.
func (r *reader) recover(start place, err error) error {
	tooLong := r.overLimit()
	if r.mayReread(start) {
		r.rewind(start)
	}
	r.release()
	if r.peek() != end {
		(&wreck{reader: r}).pass()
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

// wreck is text that did not parse. Its layout and brackets only suggest where
// it ends. A document that does parse ends it for certain, wherever that stands.
type wreck struct {
	*reader
	opener, closer rune // the brackets that depth counts
	block          bool // its first line ends with the opener

	depth  int
	quote  rune  // that is open on this line
	last   rune  // the last character, other than blanks and commas
	comma  bool  // one has come since last
	wasted int64 // bytes of looking ahead
}

func (w *wreck) pass() {
	first := w.peek()
	headless := isQuote(first) && w.atKey() // it has lost its {
	if w.opener, w.closer = '[', ']'; first == '{' || headless {
		w.opener, w.closer = '{', '}'
	}
	if headless {
		w.depth++
	}
	w.take(first)
	opened := first == w.opener || headless
	if !w.passLine(true) || !opened || w.depth <= 0 || w.last == '}' && !w.comma {
		return
	}
	for w.block = w.last == w.opener; w.goesOn(); {
		outermost := w.column <= w.margin.column
		if !w.passLine(outermost) || outermost && w.depth <= 0 {
			return
		}
	}
}

// passLine reports false if the wreck ends before the line does. A line is
// outermost unless it is indented further than the first.
func (w *wreck) passLine(outermost bool) (whole bool) {
	// To take # or // for a comment could cost all the rest of a list.
	comments := w.list == nil || w.list.line != w.line
	var previous rune
	for c := w.peek(); c != end && isInLine(c); previous, c = c, w.peek() {
		switch {
		case c == '{' && w.atDocument(w.last == '}'),
			c == ']' && (outermost || previous == '}' && w.depth <= 0) && w.atListEnd():
			return false
		case comments && w.quote == 0 && isBlank(previous) && w.passComment():
		case c == w.quote && previous == '\\':
			w.advance()
		default:
			w.take(c)
		}
	}
	w.quote = 0
	return true
}

// take passes the character that peek has just returned.
func (w *wreck) take(c rune) {
	w.advance()
	switch {
	case c == w.quote:
		w.quote = 0
	case w.quote != 0:
	case isQuote(c):
		w.quote = c
	case c == w.opener:
		w.depth++
	case c == w.closer:
		w.depth--
	}
	if c == ',' {
		w.comma = true
	} else if !isBlank(c) {
		w.last, w.comma = c, false
	}
}

// goesOn moves to the next line with text, and reports whether that is part of
// the wreck: it is indented further, or only a document's inside begins so.
func (w *wreck) goesOn() bool {
	for w.skipWhile(isBlank); w.passComment(); {
		w.skipWhile(isBlank)
	}
	switch first := w.peek(); {
	case first == end,
		first == '{' && (w.column <= w.margin.column || w.atDocument(true) || w.exhausted()),
		first == '[' && w.atList(),
		first == ']' && w.list != nil && w.column <= w.list.column:
		return false
	case w.column > w.margin.column || w.block || first == w.closer:
		return true
	case w.depth <= 0:
		return false
	case first == '[' && w.opener == '[':
		return w.comma
	default:
		return strings.ContainsRune(`"'[]},/`, first) || w.atKey()
	}
}
