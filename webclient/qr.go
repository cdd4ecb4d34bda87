package webclient

import (
	"fmt"
	"strings"

	"rsc.io/qr"
)

// quietZone is the margin, in modules, that a scanner needs around a QR code.
const quietZone = 4

// A qrDrawing is a QR code in SVG units, one to a module.
type qrDrawing struct {
	// Size is the length of a side, with the quiet zone.
	Size int
	// Path is the path data of the dark modules.
	Path string
}

func drawQR(text string) (qrDrawing, error) {
	code, err := qr.Encode(text, qr.L)
	if err != nil {
		return qrDrawing{}, fmt.Errorf("make a QR code: %w", err)
	}
	var path strings.Builder
	for y := range code.Size {
		for x := range code.Size {
			if code.Black(x, y) {
				fmt.Fprintf(&path, "M%d %dh1v1h-1z", x+quietZone, y+quietZone)
			}
		}
	}
	return qrDrawing{Size: code.Size + 2*quietZone, Path: path.String()}, nil
}
