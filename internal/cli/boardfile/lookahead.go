package boardfile

// maxWastedBytes bounds the looking ahead in one wreck, which could otherwise
// grow with the square of its length.
const maxWastedBytes = 8 * maxDocumentBytes

func (w *wreck) exhausted() bool { return w.wasted > maxWastedBytes || !w.mayReread(w.place) }

// sees reports what read does, and goes back to where it began.
func (w *wreck) sees(read func() bool) bool {
	if w.exhausted() {
		return false
	}
	start := w.hold()
	found := read()
	w.wasted += w.offset - start.offset
	w.rewind(start)
	w.release()
	w.peek() // for advance
	return found
}

// atDocument reports whether a document with a board begins here. Where one is
// expected, it may be broken too, if it gets as far as one of its keys.
func (w *wreck) atDocument(expected bool) bool {
	if expected && w.list != nil && w.depth <= 0 {
		return true
	}
	return w.sees(func() bool {
		p := parser{scanner: w.scanner}
		document, err := p.document()
		return err == nil && document.Board != nil || expected && (p.hasBoard || p.hasLength)
	})
}

// atList reports whether a list of documents begins here.
func (w *wreck) atList() bool {
	return w.list == nil && w.sees(func() bool {
		p := parser{scanner: w.scanner}
		if w.skip('[') && w.skipBlank() == nil {
			_, _ = p.document()
		}
		return p.hasBoard
	})
}

// atListEnd reports whether this ] closes the list of documents. A lost quote
// spoils the count of brackets, so }] at the end of a line does too.
func (w *wreck) atListEnd() bool {
	if w.list == nil {
		return false
	}
	return w.depth <= 0 && w.quote == 0 || w.last == '}' && w.sees(func() bool {
		w.skip(']')
		w.skipWhile(isIndent)
		return w.peek() == end || !isInLine(w.peek())
	})
}

// atKey reports whether a key and its colon begin here.
func (w *wreck) atKey() bool {
	return w.sees(func() bool {
		if p := (parser{scanner: w.scanner}); isQuote(w.peek()) {
			_, _ = p.quoted()
		} else if p.word() == "" {
			return false
		}
		w.skipWhile(isIndent)
		return w.peek() == ':'
	})
}

// passComment passes a comment, if a whole one begins here.
func (w *wreck) passComment() bool {
	whole := func() bool { return w.skipComment() == nil }
	return beginsComment(w.peek()) && w.sees(whole) && whole()
}
