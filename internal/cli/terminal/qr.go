package terminal

import (
	"strings"

	"rsc.io/qr"
)

// QR returns a QR code as lines of text, two rows of it to each. The light parts
// are the ones drawn, which suits a dark terminal; color makes it suit any.
func QR(text string, color bool) (string, error) {
	const margin = 3
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return "", err
	}
	blocks := map[[2]bool]rune{{false, false}: '█', {false, true}: '▀', {true, false}: '▄', {true, true}: ' '}
	var out strings.Builder
	for y := -margin; y < code.Size+margin; y += 2 {
		if color {
			out.WriteString("\x1b[97;40m")
		}
		for x := -margin; x < code.Size+margin; x++ {
			out.WriteRune(blocks[[2]bool{code.Black(x, y), code.Black(x, y+1)}])
		}
		if color {
			out.WriteString("\x1b[0m")
		}
		out.WriteByte('\n')
	}
	return out.String(), nil
}
