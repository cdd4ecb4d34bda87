package rules

import "fmt"

// The bounds of a board's sides and of a winning line.
const (
	MinSize = 3
	MaxSize = 10
)

// Variant is a board's size and the length of line that wins on it.
type Variant struct {
	Width      int `json:"width,omitempty"`
	Height     int `json:"height,omitempty"`
	LineLength int `json:"lineLength,omitempty"`
}

// Variants returns all 204 valid variants, by width, height and line length.
func Variants() []Variant {
	var all []Variant
	for width := MinSize; width <= MaxSize; width++ {
		for height := MinSize; height <= MaxSize; height++ {
			for length := MinSize; length <= min(width, height); length++ {
				all = append(all, Variant{width, height, length})
			}
		}
	}
	return all
}

// Validate returns an error that names the limit which v breaks, if any.
func (v Variant) Validate() error {
	switch shorter := min(v.Width, v.Height); {
	case v.Height < MinSize || v.Height > MaxSize:
		return fmt.Errorf("the height must be %d to %d rows, not %d", MinSize, MaxSize, v.Height)
	case v.Width < MinSize || v.Width > MaxSize:
		return fmt.Errorf("the width must be %d to %d cells, not %d", MinSize, MaxSize, v.Width)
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

// Name returns the variant as in "4x3-3": its width, height and line length.
func (v Variant) Name() string {
	return fmt.Sprintf("%dx%d-%d", v.Width, v.Height, v.LineLength)
}

// ParseVariant returns the valid variant that has this [Variant.Name].
func ParseVariant(name string) (v Variant, err error) {
	_, err = fmt.Sscanf(name, "%dx%d-%d", &v.Width, &v.Height, &v.LineLength)
	if err != nil || v.Name() != name {
		return Variant{}, fmt.Errorf("%.40q is not a board such as 10x10-5, which is its width, height and line length", name)
	}
	if err := v.Validate(); err != nil {
		return Variant{}, fmt.Errorf("there is no board %s: %w", name, err)
	}
	return v, nil
}

// String returns the variant as in "4×3, 3 in a row".
func (v Variant) String() string {
	return fmt.Sprintf("%d×%d, %d in a row", v.Width, v.Height, v.LineLength)
}
