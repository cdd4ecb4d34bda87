package picture

import (
	"bytes"
	"image/png"

	"github.com/fogleman/gg"

	"github.com/tictactoe/tictactoe/protocol"
)

// The shape that link previews show whole.
const (
	previewWidth  = 800
	previewHeight = 420
)

// PNG returns the board for a link's preview, where SVG is not shown.
func PNG(state *protocol.State) []byte {
	const margin, rim = 24, 8
	unit := min((previewWidth-2*margin)/state.Width, (previewHeight-2*margin)/state.Height)
	width, height := unit*state.Width, unit*state.Height

	canvas := gg.NewContext(previewWidth, previewHeight)
	canvas.SetColor(background)
	canvas.Clear()
	canvas.Translate(float64((previewWidth-width)/2), float64((previewHeight-height)/2))
	canvas.SetColor(boardColour)
	canvas.DrawRectangle(-rim, -rim, float64(width+2*rim), float64(height+2*rim))
	canvas.Fill()
	canvas.Scale(float64(unit), float64(unit))
	for _, s := range strokes(state) {
		if s.radius > 0 {
			canvas.DrawCircle(s.x1, s.y1, s.radius)
		} else {
			canvas.DrawLine(s.x1, s.y1, s.x2, s.y2)
		}
		canvas.SetColor(s.colour)
		canvas.SetLineWidth(s.width * float64(unit)) // Scale does not apply to it
		canvas.Stroke()
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas.Image()) // a buffer cannot fail
	return file.Bytes()
}
