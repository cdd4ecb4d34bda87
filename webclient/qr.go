package webclient

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the margin, in modules, that a scanner needs around a QR code.
const quietZone = 4

// A QR is a QR code in SVG units, one to a module.
type QR struct {
	// Size is the length of a side, with the quiet zone.
	Size int `json:"size"`
	// Path is the path data of the dark modules.
	Path string `json:"path"`
}

// DrawQR returns the code of a text, or nil if that is too long for one.
func DrawQR(text string) *QR {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return nil
	}
	var path strings.Builder
	for y := range code.Size {
		for x := 0; x < code.Size; x++ {
			start := x
			for code.Black(x, y) { // which is false past the edge
				x++
			}
			if x > start {
				fmt.Fprintf(&path, "M%d %dh%dv1H%[1]dz", start+quietZone, y+quietZone, x-start)
			}
		}
	}
	return &QR{Size: code.Size + 2*quietZone, Path: path.String()}
}
