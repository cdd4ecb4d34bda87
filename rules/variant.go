package rules

import (
	"cmp"
	"fmt"
	"strconv"
)

// The bounds of a board's sides and of a winning line, under the Classic rule.
const (
	MinSize = 3
	MaxSize = 10
)

// The line and the sides under the rules of Gomoku. No side is shorter than the line.
const (
	GomokuLine        = 5
	DefaultGomokuSize = 15
	MaxGomokuSize     = 20
)

// Variant is a board's size and the lines that win on it.
type Variant struct {
	Width      int  `json:"width,omitempty"`
	Height     int  `json:"height,omitempty"`
	LineLength int  `json:"lineLength,omitempty"`
	Rule       Rule `json:"rule,omitempty"`
}

// WithDefaults returns v with each zero replaced: by 3, or for Gomoku by a side of 15
// and a line of 5. Like [New], it turns Freestyle within 10×10 into Classic.
func (v Variant) WithDefaults() Variant {
	side, line := MinSize, MinSize
	if v.Rule != Classic {
		side, line = DefaultGomokuSize, GomokuLine
	}
	return Variant{cmp.Or(v.Width, side), cmp.Or(v.Height, side), cmp.Or(v.LineLength, line), v.Rule}.canonical()
}

// canonical gives one name to a board that has two.
func (v Variant) canonical() Variant {
	if v.Rule == Freestyle && max(v.Width, v.Height) <= MaxSize && v.Validate() == nil {
		v.Rule = Classic
	}
	return v
}

// Variants returns all 204 variants of the Classic rule, by width, height and line length.
func Variants() []Variant {
	var all []Variant
	for width := MinSize; width <= MaxSize; width++ {
		for height := MinSize; height <= MaxSize; height++ {
			for length := MinSize; length <= min(width, height); length++ {
				all = append(all, Variant{width, height, length, Classic})
			}
		}
	}
	return all
}

// Validate returns an error that names the limit which v breaks, if any.
func (v Variant) Validate() error {
	least, most := MinSize, MaxSize
	if v.Rule != Classic {
		least, most = GomokuLine, MaxGomokuSize
	}
	switch shorter := min(v.Width, v.Height); {
	case v.Rule > Exact:
		return fmt.Errorf("there is no %v", v.Rule)
	case v.Height < least || v.Height > most:
		return fmt.Errorf("the height must be %d to %d rows, not %d", least, most, v.Height)
	case v.Width < least || v.Width > most:
		return fmt.Errorf("the width must be %d to %d cells, not %d", least, most, v.Width)
	case v.Rule != Classic && v.LineLength != GomokuLine:
		return fmt.Errorf("under the %v rule the line length must be %d, not %d", v.Rule, GomokuLine, v.LineLength)
	case v.LineLength < MinSize || v.LineLength > shorter:
		return fmt.Errorf("the line length must be at least %d and at most the shorter side, %d, not %d",
			MinSize, shorter, v.LineLength)
	}
	return nil
}

// Contains reports whether c is on the board.
func (v Variant) Contains(c Cell) bool {
	return c.X >= 0 && c.X < v.Width && c.Y >= 0 && c.Y < v.Height
}

// Name returns the variant as in "4x3-3" or "15x15-exact": its width, its height, and its
// line length or its rule.
func (v Variant) Name() string {
	return fmt.Sprintf("%dx%d-%s", v.Width, v.Height, cmp.Or(v.Rule.String(), strconv.Itoa(v.LineLength)))
}

// ParseVariant returns the valid variant that has this [Variant.Name].
func ParseVariant(name string) (v Variant, err error) {
	var last string
	_, err = fmt.Sscanf(name, "%dx%d-%s", &v.Width, &v.Height, &last)
	v.LineLength = GomokuLine
	if err == nil && v.Rule.UnmarshalText([]byte(last)) != nil {
		v.LineLength, err = strconv.Atoi(last)
	}
	if err != nil || v.Name() != name {
		return Variant{}, fmt.Errorf("%.40q is not a board such as 10x10-5 or 15x15-freestyle, which is its width, height and line length or rule", name)
	}
	if err := v.Validate(); err != nil {
		return Variant{}, fmt.Errorf("there is no board %s: %w", name, err)
	}
	return v.canonical(), nil
}

// String returns the variant as in "4×3, 3 in a row" or "15×15, exactly 5 in a row".
func (v Variant) String() string {
	if v.Rule == Exact {
		return fmt.Sprintf("%d×%d, exactly %d in a row", v.Width, v.Height, v.LineLength)
	}
	return fmt.Sprintf("%d×%d, %d in a row", v.Width, v.Height, v.LineLength)
}
