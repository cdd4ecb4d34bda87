package boardfile

// searched is a stretch of the input in which no comment ends. After a mistake the
// reader goes back, and without this would search the same text for each comment in it.
type searched struct {
	from int64
	to   place
}

// skipSearched jumps to the end of a stretch that the scanner is in, or else starts
// a new one. It never jumps past the limit, since the held place only moves forward.
func (s *scanner) skipSearched(known *searched) {
	if s.offset < known.from || s.offset > known.to.offset {
		*known = searched{s.offset, s.place}
	}
	s.place = known.to
}

func beginsComment(c rune) bool { return c == '/' || c == '#' }

// skipBlank passes spaces and comments.
func (s *scanner) skipBlank() error {
	for s.skipWhile(isBlank); beginsComment(s.peek()); s.skipWhile(isBlank) {
		if err := s.skipComment(); err != nil {
			return err
		}
	}
	return nil
}

// skipComment passes the comment whose first character peek has just returned.
func (s *scanner) skipComment() error {
	start := s.place
	if s.skip('#') {
		s.skipLineComment()
		return nil
	}
	s.skip('/')
	if s.skip('/') {
		s.skipLineComment()
		return nil
	}
	if !s.skip('*') {
		return start.errorf("a comment begins with //, /* or #")
	}
	s.skipSearched(&s.blockComment)
	for {
		s.skipWhile(func(c rune) bool { return c != '*' })
		s.blockComment.to = s.place
		s.skip('*')
		if s.peek() == end {
			return start.errorf("this comment has no closing */")
		}
		if s.skip('/') {
			return nil
		}
	}
}

func (s *scanner) skipLineComment() {
	s.skipSearched(&s.lineComment)
	s.skipWhile(isInLine)
	s.lineComment.to = s.place
}
