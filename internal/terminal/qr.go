// Package terminal is what the command line draws and reads.
package terminal

import (
	"io"
	"os"
	"strings"

	"golang.org/x/term"
	"rsc.io/qr"
)

// WantsColor reports whether out is a terminal whose user has not asked for
// plain text.
func WantsColor(out io.Writer) bool {
	file, ok := out.(*os.File)
	return ok && term.IsTerminal(int(file.Fd())) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"
}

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
