package boardfile

// maxLookAheadBytes bounds the looking ahead in one resync, which could otherwise
// grow with the square of its length.
const maxLookAheadBytes = 8 * maxDocumentBytes

func (r *resync) exhausted() bool {
	return r.lookedAhead > maxLookAheadBytes || !r.mayReread(r.position)
}

// lookAhead returns the result of read, and then rewinds to where it began.
func (r *resync) lookAhead(read func() bool) bool {
	if r.exhausted() {
		return false
	}
	start := r.hold()
	found := read()
	r.lookedAhead += r.offset - start.offset
	r.rewind(start)
	r.release()
	r.peek() // for advance
	return found
}

// atDocument reports whether a document with a board begins here. Where one is
// expected, it may be broken too, if it gets as far as one of its keys.
func (r *resync) atDocument(expected bool) bool {
	if expected && r.list != nil && r.depth <= 0 {
		return true
	}
	return r.lookAhead(func() bool {
		p := parser{scanner: r.scanner}
		document, err := p.document()
		return err == nil && document.Board != nil || expected && (p.hasBoard || p.hasLength)
	})
}

// atList reports whether a list of documents begins here.
func (r *resync) atList() bool {
	return r.list == nil && r.lookAhead(func() bool {
		p := parser{scanner: r.scanner}
		if r.skip('[') && r.skipBlank() == nil {
			_, _ = p.document()
		}
		return p.hasBoard
	})
}

// atListEnd reports whether this ] closes the list of documents. A lost quote
// spoils the count of brackets, so }] at the end of a line does too.
func (r *resync) atListEnd() bool {
	if r.list == nil {
		return false
	}
	return r.depth <= 0 && r.quote == 0 || r.last == '}' && r.lookAhead(func() bool {
		r.skip(']')
		r.skipWhile(isIndent)
		return r.peek() == end || !isInLine(r.peek())
	})
}

// atKey reports whether a key and its colon begin here.
func (r *resync) atKey() bool {
	return r.lookAhead(func() bool {
		if p := (parser{scanner: r.scanner}); isQuote(r.peek()) {
			_, _ = p.quoted()
		} else if p.word() == "" {
			return false
		}
		r.skipWhile(isIndent)
		return r.peek() == ':'
	})
}

// atWholeComment reports whether a comment begins here, and is closed.
func (r *resync) atWholeComment() bool {
	return beginsComment(r.peek()) && r.lookAhead(func() bool { return r.skipComment() == nil })
}
