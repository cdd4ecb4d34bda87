package rules

import "fmt"

// Mark is what a cell holds, and names the side that puts it there.
type Mark uint8

// The marks. X moves first.
const (
	Empty Mark = iota
	X
	O
)

// Other returns the opposing side, or Empty for Empty.
func (m Mark) Other() Mark {
	switch m {
	case X:
		return O
	case O:
		return X
	default:
		return Empty
	}
}

// String returns "X", "O" or "".
func (m Mark) String() string {
	switch m {
	case X:
		return "X"
	case O:
		return "O"
	default:
		return ""
	}
}

// MarshalText writes the mark as String does.
func (m Mark) MarshalText() ([]byte, error) {
	return []byte(m.String()), nil
}

// UnmarshalText reads exactly "X", "O" or "".
func (m *Mark) UnmarshalText(text []byte) error {
	mark, ok := markNamed(string(text))
	if !ok {
		return fmt.Errorf(`a mark is "X", "O" or "", not %.20q`, text)
	}
	*m = mark
	return nil
}

func markNamed(name string) (Mark, bool) {
	switch name {
	case "X":
		return X, true
	case "O":
		return O, true
	default:
		return Empty, name == ""
	}
}
