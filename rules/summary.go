package rules

// summary packs all of a Game but its marks: a byte to each part, and two to the count
// of marks. It is one word rather than six fields because copying a struct that was just
// written bytewise stalls the processor for longer than the rest of a move takes. The
// variant is stored less MinSize, so that zero is the empty 3×3.
type summary uint64

const (
	widthByte = 8 * iota
	heightByte
	lineLengthByte
	ruleByte
	winnerByte
	markCountBytes
)

func summaryOf(v Variant) summary {
	return summary(v.Width-MinSize)<<widthByte |
		summary(v.Height-MinSize)<<heightByte |
		summary(v.LineLength-MinSize)<<lineLengthByte |
		summary(v.Rule)<<ruleByte
}

// after returns the summary of an unfinished game once it has more marks.
func (s summary) after(marks int, winner Mark) summary {
	return s + summary(marks)<<markCountBytes + summary(winner)<<winnerByte
}

func (s summary) part(shift uint) int { return int(uint8(s >> shift)) }
func (s summary) classic() bool       { return Rule(s.part(ruleByte)) == Classic }
func (s summary) winner() Mark        { return Mark(s.part(winnerByte)) }
func (s summary) markCount() int      { return int(s >> markCountBytes) }
func (s summary) next() Mark          { return X + Mark(s.markCount()&1) }

func (s summary) variant() Variant {
	return Variant{s.part(widthByte) + MinSize, s.part(heightByte) + MinSize, s.part(lineLengthByte) + MinSize, Rule(s.part(ruleByte))}
}

func (s summary) over() bool {
	return s.winner() != Empty || s.markCount() == (s.part(widthByte)+MinSize)*(s.part(heightByte)+MinSize)
}
