// Package picture draws a game as an SVG or PNG file.
package picture

import (
	"bytes"
	"encoding/xml"
	"fmt"
	"image/color"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// The colours of the pages' light theme.
var (
	background  = color.RGBA{0xf7, 0xef, 0xe0, 0xff}
	boardColour = color.RGBA{0xff, 0xfc, 0xf5, 0xff}
	gridColour  = color.RGBA{0xb5, 0xa3, 0x85, 0xff}
	highlight   = color.RGBA{0xff, 0xd5, 0x57, 0xff}
	markColours = map[string]color.RGBA{"X": {0xc4, 0x3c, 0x1c, 0xff}, "O": {0x0e, 0x71, 0x76, 0xff}}
)

// stroke is a straight line with round ends, or a ring about its start if it has
// a radius. One unit is one cell.
type stroke struct {
	x1, y1, x2, y2 float64
	radius, width  float64
	colour         color.RGBA
}

// strokes returns the drawing of a board, in the order of painting.
func strokes(state *protocol.State) (all []stroke) {
	const markWidth, arm = 0.105, 0.24
	grid := float64(max(state.Width, state.Height, rules.MaxSize)) / 500 // so that it still shows between small cells
	for x := 1.0; x < float64(state.Width); x++ {
		all = append(all, stroke{x1: x, x2: x, y2: float64(state.Height), width: grid, colour: gridColour})
	}
	for y := 1.0; y < float64(state.Height); y++ {
		all = append(all, stroke{y1: y, y2: y, x2: float64(state.Width), width: grid, colour: gridColour})
	}
	if len(state.Line) > 0 {
		band := stroke{width: 0.5, colour: highlight}
		band.x1, band.y1 = centre(state.Line[0])
		band.x2, band.y2 = centre(state.Line[len(state.Line)-1])
		all = append(all, band)
	}
	for _, move := range state.Moves {
		x, y := centre(move)
		if mark := state.Board[move.Y][move.X]; mark == "O" {
			all = append(all, stroke{x, y, x, y, 0.27, markWidth, markColours[mark]})
		} else {
			all = append(all,
				stroke{x - arm, y - arm, x + arm, y + arm, 0, markWidth, markColours[mark]},
				stroke{x + arm, y - arm, x - arm, y + arm, 0, markWidth, markColours[mark]})
		}
	}
	return all
}

func centre(c rules.Cell) (x, y float64) {
	return float64(c.X) + 0.5, float64(c.Y) + 0.5
}

// SVG returns the board, with the players' names under it.
func SVG(state *protocol.State) []byte {
	const side, margin, lineHeight = 600.0, 24.0, 28.0
	unit := side / float64(max(state.Width, state.Height))
	width, height := unit*float64(state.Width), unit*float64(state.Height)
	title := "Tic-tac-toe"
	if state.Rule != rules.Classic {
		title = "Gomoku"
	}

	var svg bytes.Buffer
	fmt.Fprintf(&svg, `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %g %g" font-family="sans-serif" font-size="18">
<title>%s, %v</title>
<rect width="100%%" height="100%%" fill="%s"/>
<g transform="translate(%g %g) scale(%g)" fill="none" stroke-linecap="round">
<rect width="%d" height="%d" fill="%s"/>
`, side+2*margin, height+2*margin+2*lineHeight, title, state.Variant, hex(background),
		margin+(side-width)/2, margin, unit, state.Width, state.Height, hex(boardColour))
	for _, s := range strokes(state) {
		if s.radius > 0 {
			fmt.Fprintf(&svg, `<circle cx="%g" cy="%g" r="%g"`, s.x1, s.y1, s.radius)
		} else {
			fmt.Fprintf(&svg, `<path d="M%.2f %.2fL%.2f %.2f"`, s.x1, s.y1, s.x2, s.y2)
		}
		fmt.Fprintf(&svg, " stroke=%q stroke-width=\"%g\"/>\n", hex(s.colour), s.width)
	}
	svg.WriteString("</g>\n")
	for i, side := range []rules.Mark{rules.X, rules.O} {
		if player := state.Players.Of(side); player != nil {
			fmt.Fprintf(&svg, `<text x="%g" y="%g" fill="%s">%v: `, margin, margin+height+lineHeight*float64(i+1), hex(markColours[side.String()]), side)
			_ = xml.EscapeText(&svg, []byte(player.Name)) // a buffer cannot fail
			svg.WriteString("</text>\n")
		}
	}
	svg.WriteString("</svg>\n")
	return svg.Bytes()
}

func hex(c color.RGBA) string {
	return fmt.Sprintf("#%02x%02x%02x", c.R, c.G, c.B)
}
