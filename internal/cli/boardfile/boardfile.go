// Package boardfile reads {"lineLength", "rule", "board"} documents as people save and
// type them: see docs/check.md.
//
// It has its own parser because it must stream, name the place of a mistake and
// carry on after it. Libraries for lenient JSON stop at the first.
package boardfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"iter"

	"github.com/tictactoe/tictactoe/rules"
)

// Document is one board, or the reason that it could not be read. The board has
// not been judged.
type Document struct {
	ID         json.RawMessage // nil if it has none
	LineLength int
	Rule       rules.Rule
	Board      [][]string
	Err        error
}

// Check returns the verdict of the rules, or an error verdict for Err.
func (d Document) Check() rules.Verdict {
	if d.Err != nil {
		return rules.Verdict{Status: rules.Error, Error: d.Err.Error()}
	}
	return d.Rule.Check(d.Board, d.LineLength)
}

const example = `{"lineLength": 3, "board": [["X", "", ""], ["", "O", ""], ["", "", ""]]}`

// Read yields each document as soon as it has been read, and at least one. It
// holds no more than one in memory. Errors begin with name, unless it is empty.
// A document that names no rule has the one given.
func Read(name string, input io.Reader, rule rules.Rule) iter.Seq[Document] {
	return func(yield func(Document) bool) {
		r := &reader{scanner: newScanner(input), rule: rule}
		for count := 0; ; count++ {
			document, more := r.next()
			if !more {
				document.Err = r.finalError(count)
			}
			if document.Err != nil && name != "" {
				document.Err = fmt.Errorf("%s: %w", name, document.Err)
			}
			if !more && document.Err == nil {
				return
			}
			wanted := yield(document)
			if !wanted || !more {
				return
			}
		}
	}
}

// reader finds the documents: one after another, or in a list.
type reader struct {
	*scanner
	rule      rules.Rule // of a document that names none
	list      *position  // where a list of documents began, until it ends
	errorLine int        // the last line that has had an error
	margin    position   // where the text of the latest line began
}

func (r *reader) next() (document Document, more bool) {
	for {
		r.release()
		r.skipWhile(isBlank)
		start := r.hold()
		if start.line != r.margin.line {
			r.margin = start
		}
		switch c := r.peek(); {
		case c == end:
			return Document{}, false
		case c == ',':
			r.advance()
		case c == ']' && r.list != nil:
			r.advance()
			r.list = nil
		case c == '[' && r.list == nil && r.mayReread(start) && r.atListStart():
			r.skip('[')
			_ = r.skipBlank() // atListStart has read it
			r.list = &start
		case beginsComment(c):
			if err := r.comment(start); err != nil {
				return Document{Err: err}, true
			}
		case c != '{' && r.list == nil && start.line == r.errorLine:
			r.document(start) // skip it: this line has already had an error
		default:
			return r.document(start), true
		}
	}
}

func (r *reader) document(start position) Document {
	p := parser{scanner: r.scanner, defaultRule: r.rule}
	document, err := p.document()
	switch {
	case err != nil:
		r.errorLine = start.line
		return Document{Err: r.recover(start, err)}
	case document.Err != nil:
		r.errorLine = r.line
	}
	return document
}

// comment skips a comment between documents. If it is not closed within a
// document's length, only its first line is skipped.
func (r *reader) comment(start position) error {
	err := r.skipComment()
	switch text := r.since(start); {
	case err == nil && bytes.HasPrefix(text, []byte("/*")):
		return nil
	case string(text) == "/":
		return r.recover(start, err)
	}
	r.rewind(start)
	r.release()
	r.skipWhile(isInLine)
	return err
}

// atListStart reports whether a document follows this bracket.
func (r *reader) atListStart() bool {
	start := r.position
	r.advance()
	err := r.skipBlank()
	found := err == nil && r.peek() == '{'
	r.rewind(start)
	r.peek() // for advance
	return found
}

func (r *reader) finalError(documents int) error {
	switch {
	case !errors.Is(r.readErr, io.EOF):
		return fmt.Errorf("cannot read on from line %d: %w", r.line, r.readErr)
	case r.list != nil:
		return r.list.errorf("this list has no closing ]")
	case documents == 0:
		return errors.New("the input is empty; give a document such as " + example)
	default:
		return nil
	}
}
