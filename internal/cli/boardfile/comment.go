package boardfile

// searchedRange is a stretch of the input in which no comment ends. After a mistake the
// reader goes back, and without this would search the same text for each comment in it.
type searchedRange struct {
	from int64
	to   position
}

// skipSearched jumps to the end of a stretch that the scanner is in, or else starts
// a new one. It never jumps past the limit, since the held position only moves forward.
func (s *scanner) skipSearched(known *searchedRange) {
	if s.offset < known.from || s.offset > known.to.offset {
		*known = searchedRange{s.offset, s.position}
	}
	s.position = known.to
}

func beginsComment(c rune) bool { return c == '/' || c == '#' }

// skipBlank passes spaces and comments.
func (s *scanner) skipBlank() error {
	s.skipWhile(isBlank)
	for beginsComment(s.peek()) {
		if err := s.skipComment(); err != nil {
			return err
		}
		s.skipWhile(isBlank)
	}
	return nil
}

// skipComment passes the comment whose first character peek has just returned.
func (s *scanner) skipComment() error {
	start := s.position
	first := s.peek()
	s.advance()
	if first == '#' || s.peek() == '/' {
		s.skipSearched(&s.lineComment)
		s.skipWhile(isInLine)
		s.lineComment.to = s.position
		return nil
	}
	if !s.skip('*') {
		return start.errorf("a comment begins with //, /* or #")
	}
	s.skipSearched(&s.blockComment)
	for {
		s.skipWhile(func(c rune) bool { return c != '*' })
		s.blockComment.to = s.position
		s.skip('*')
		if s.peek() == end {
			return start.errorf("this comment has no closing */")
		}
		if s.skip('/') {
			return nil
		}
	}
}
