package picture

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"math"

	"github.com/tictactoe/tictactoe/protocol"
)

// The shape that link previews show whole.
const (
	previewWidth  = 800
	previewHeight = 420
)

// PNG returns the board for a link's preview, where SVG is not shown.
func PNG(state *protocol.State) []byte {
	const margin = 24
	unit := min((previewWidth-2*margin)/state.Width, (previewHeight-2*margin)/state.Height)
	size := image.Pt(unit*state.Width, unit*state.Height)
	corner := image.Pt(previewWidth, previewHeight).Sub(size).Div(2)

	canvas := image.NewRGBA(image.Rect(0, 0, previewWidth, previewHeight).Sub(corner))
	draw.Draw(canvas, canvas.Rect, image.NewUniform(desk), image.Point{}, draw.Src)
	draw.Draw(canvas, image.Rectangle{Max: size}.Inset(-margin/3), image.NewUniform(paper), image.Point{}, draw.Src)
	for _, s := range strokes(state) {
		s.paint(canvas, float64(unit))
	}
	var file bytes.Buffer
	_ = (&png.Encoder{CompressionLevel: png.BestSpeed}).Encode(&file, canvas) // a buffer takes everything
	return file.Bytes()
}

// paint inks each pixel by how far inside the stroke it is, which smooths edges.
func (s stroke) paint(canvas *image.RGBA, unit float64) {
	reach := int((s.radius+s.width)*unit) + 2
	box := image.Rect(int(s.x1*unit), int(s.y1*unit), int(s.x2*unit), int(s.y2*unit))
	box = image.Rectangle{box.Min.Sub(image.Pt(reach, reach)), box.Max.Add(image.Pt(reach, reach))}.Intersect(canvas.Rect)
	for y := box.Min.Y; y < box.Max.Y; y++ {
		for x := box.Min.X; x < box.Max.X; x++ {
			inside := (s.width/2-s.distance((float64(x)+0.5)/unit, (float64(y)+0.5)/unit))*unit + 0.5
			if inside > 0 {
				canvas.SetRGBA(x, y, blend(canvas.RGBAAt(x, y), s.ink, min(inside, 1)))
			}
		}
	}
}

func (s stroke) distance(x, y float64) float64 {
	x, y = x-s.x1, y-s.y1
	if s.radius > 0 {
		return math.Abs(math.Hypot(x, y) - s.radius)
	}
	dx, dy := s.x2-s.x1, s.y2-s.y1
	along := min(max((x*dx+y*dy)/(dx*dx+dy*dy), 0), 1)
	return math.Hypot(x-along*dx, y-along*dy)
}

func blend(under, over color.RGBA, share float64) color.RGBA {
	mix := func(a, b uint8) uint8 { return uint8(math.Round(float64(a)*(1-share) + float64(b)*share)) }
	return color.RGBA{mix(under.R, over.R), mix(under.G, over.G), mix(under.B, over.B), 0xff}
}
