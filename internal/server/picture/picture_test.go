package picture

import (
	"bytes"
	"encoding/xml"
	"image"
	"image/color"
	"image/png"
	"slices"
	"testing"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// wonGame returns a game in which X has won along the top row of a wide board.
func wonGame(name string) *protocol.State {
	return &protocol.State{
		Variant: rules.Variant{Width: 4, Height: 3, LineLength: 3},
		Players: protocol.Sides[*protocol.Player]{X: &protocol.Player{Name: name}},
		Board:   [][]string{{"X", "X", "X", ""}, {"O", "O", "", ""}, {"", "", "", ""}},
		Moves:   []rules.Cell{{}, {Y: 1}, {X: 1}, {X: 1, Y: 1}, {X: 2}},
		Line:    []rules.Cell{{}, {X: 1}, {X: 2}},
	}
}

func TestThePNGShowsEachPartWhereItBelongs(t *testing.T) {
	picture, err := png.Decode(bytes.NewReader(PNG(wonGame("North"))))
	if err != nil {
		t.Fatal(err)
	}
	if got := picture.Bounds().Size(); got != image.Pt(previewWidth, previewHeight) {
		t.Errorf("the size is %v", got)
	}
	const left, top, cell = 152, 24, 124
	for part, test := range map[string]struct {
		x, y float64 // in cells
		want color.RGBA
	}{
		"beside the board":      {-.5, 1, background},
		"an empty cell":         {3.5, 2.5, boardColour},
		"the grid":              {3, 2.5, gridColour},
		"the middle of an X":    {2.5, .5, markColours["X"]},
		"the rim of an O":       {1.77, 1.5, markColours["O"]},
		"the middle of an O":    {1.5, 1.5, boardColour},
		"the line, on the grid": {1, .5, highlight},
	} {
		if got := picture.At(left+int(test.x*cell), top+int(test.y*cell)); got != test.want {
			t.Errorf("%s is %v, want %v", part, got, test.want)
		}
	}
}

func TestTheSVGHasEachStrokeAndKeepsNamesAsText(t *testing.T) {
	const name = `</text><script>&`
	var svg struct {
		Names []string   `xml:"text"`
		Rings []struct{} `xml:"g>circle"`
		Lines []struct{} `xml:"g>path"`
	}
	if err := xml.Unmarshal(SVG(wonGame(name)), &svg); err != nil {
		t.Fatal(err)
	}
	const gridLines, winningLine, crosses = 5, 1, 3
	if !slices.Equal(svg.Names, []string{"X: " + name}) || len(svg.Rings) != 2 || len(svg.Lines) != gridLines+winningLine+2*crosses {
		t.Errorf("it has the names %q, %d rings and %d lines", svg.Names, len(svg.Rings), len(svg.Lines))
	}
}
