package rules

// summary packs all of a Game but its marks, one byte to each part. It is one word
// rather than five fields because copying a struct that was just written bytewise
// stalls the processor for longer than the rest of a move takes. The variant is stored
// less MinSize, so that zero is the empty 3×3.
type summary uint64

const (
	widthByte = 8 * iota
	heightByte
	lineLengthByte
	markCountByte
	winnerByte
)

func summaryOf(v Variant) summary {
	return summary(v.Width-MinSize)<<widthByte |
		summary(v.Height-MinSize)<<heightByte |
		summary(v.LineLength-MinSize)<<lineLengthByte
}

// after returns the summary of an unfinished game once it has more marks.
func (s summary) after(marks int, winner Mark) summary {
	return s + summary(marks)<<markCountByte + summary(winner)<<winnerByte
}

func (s summary) part(shift uint) int { return int(uint8(s >> shift)) }
func (s summary) winner() Mark        { return Mark(s.part(winnerByte)) }
func (s summary) next() Mark          { return X + Mark(s.part(markCountByte)&1) }

func (s summary) variant() Variant {
	return Variant{s.part(widthByte) + MinSize, s.part(heightByte) + MinSize, s.part(lineLengthByte) + MinSize}
}

func (s summary) over() bool {
	v := s.variant()
	return s.winner() != Empty || s.part(markCountByte) == v.Width*v.Height
}
