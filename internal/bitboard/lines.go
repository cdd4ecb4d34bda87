package bitboard

// Steps are the distances between neighbours on a line: across, down and along
// the two diagonals.
var Steps = [...]Cell{1, Stride, Stride + 1, Stride - 1}

// HasLine reports whether the set holds a line of at least this length.
func (s Set) HasLine(length int) bool {
	across, down, falling, rising := s, s, s, s // as in lineStarts, but all at once
	for checked := uint(1); checked < uint(length); checked *= 2 {
		n := min(checked, uint(length)-checked)
		across, down = across.And(across.Back(n)), down.And(down.Back(n*Stride))
		falling, rising = falling.And(falling.Back(n*(Stride+1))), rising.And(rising.Back(n*(Stride-1)))
	}
	return !across.Or(down).Or(falling).Or(rising).Empty()
}

// Line returns the whole of the first line of at least this length, if any.
func (s Set) Line(length int) (line Set) {
	for _, step := range Steps {
		if starts := s.lineStarts(uint(step), uint(length)); !starts.Empty() {
			for c := starts.First(); s.Has(c); c += step {
				line = line.With(c)
			}
			break
		}
	}
	return line
}

// Lines returns every line of exactly this length in the set, ordered by Steps and
// then by first cell. Proof files refer to a board's lines by that order.
func (s Set) Lines(length int) (lines []Set) {
	for _, step := range Steps {
		for start := range s.lineStarts(uint(step), uint(length)).All() {
			var line Set
			for i := range Cell(length) {
				line = line.With(start + i*step)
			}
			lines = append(lines, line)
		}
	}
	return lines
}

// lineStarts returns the cells that begin a line of the given length in one
// direction. Each pass doubles the length that has been checked.
func (s Set) lineStarts(step, length uint) Set {
	for checked := uint(1); checked < length; checked *= 2 {
		s = s.And(s.Back(min(checked, length-checked) * step))
	}
	return s
}
