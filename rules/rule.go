package rules

import (
	"fmt"
	"slices"
)

// Rule says which lines win, and so which boards there are.
type Rule uint8

// The rules. Under the two of Gomoku, sides are 5 to 20 and the line length is 5.
const (
	Classic   Rule = iota // a line of the variant's length or more wins
	Freestyle             // five or more win
	Exact                 // five win, and a longer line does not
)

var ruleNames = []string{Classic: "", Freestyle: "freestyle", Exact: "exact"}

// String returns "", "freestyle" or "exact".
func (r Rule) String() string {
	if int(r) >= len(ruleNames) {
		return fmt.Sprint("rule ", int(r))
	}
	return ruleNames[r]
}

// MarshalText writes the rule as String does.
func (r Rule) MarshalText() ([]byte, error) {
	return []byte(r.String()), nil
}

// UnmarshalText reads exactly "", "freestyle" or "exact".
func (r *Rule) UnmarshalText(text []byte) error {
	i := slices.Index(ruleNames, string(text))
	if i < 0 {
		return fmt.Errorf("the rule must be freestyle or exact, not %.20q", text)
	}
	*r = Rule(i)
	return nil
}

// wins reports whether an unbroken line of this many marks wins at Gomoku.
func (r Rule) wins(length int) bool {
	return length == GomokuLine || length > GomokuLine && r == Freestyle
}
