package console

import (
	"regexp"
	"strings"

	"github.com/mdp/qrterminal/v3"
)

// maxQRBytes is the most that a code can hold. qrterminal panics on more.
const maxQRBytes = 2953

var wholeLine = regexp.MustCompile(`.+`)

// QR returns a QR code as lines of text, or "" if the text is too long. The light
// parts are the ones drawn, which suits a dark terminal; color makes it suit any.
func QR(text string, color bool) string {
	var code strings.Builder
	if len(text) <= maxQRBytes {
		qrterminal.GenerateHalfBlock(text, qrterminal.L, &code)
	}
	if color {
		return wholeLine.ReplaceAllString(code.String(), "\x1b[97;40m$0\x1b[0m")
	}
	return code.String()
}
