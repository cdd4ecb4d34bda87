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
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return &QR{Size: code.Size + 2*quietZone, Path: path.String()}
}
