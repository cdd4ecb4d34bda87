package app_test

import (
	"encoding/xml"
	"fmt"
	"image/png"
	"net/http"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestOnlyAFinishedGameIsAnalysed(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	route := "/v1/games/" + game + "/analysis"
	want(t, "the status during play", site.Request("GET", route, "").Status, http.StatusForbidden)
	winForX(x, o, game)
	want(t, "the analysis", site.Request("GET", route, "").Body,
		`{"finding":"losing_move","proved":true,"number":2,"mark":"O","played":[0,1],"better":[1,1],"betterValue":"TIE","positions":[`+
			`{"lead":0,"proved":true},{"lead":0,"proved":true}`+strings.Repeat(`,{"lead":1,"proved":true}`, 4)+"]}\n")
}

func TestALinkUnfurlsAndAPictureKeepsNamesAsText(t *testing.T) {
	t.Parallel()
	const name = `"/><script>a()</script>&שלום🦊`
	site := testbed.Serve(t)
	x, o, game := site.Pair("")
	site.Request("PATCH", "/v1/me", fmt.Sprintf(`{"name":%q}`, name), x.Header())
	winForX(x, o, game)

	page := site.Request("GET", "/g/"+game, "").Body
	for _, tag := range []string{
		`og:title" content="&#34;/&gt;&lt;script&gt;a()&lt;/script&gt;&amp;שלום🦊 vs South"`,
		`og:image" content="` + site.URL + "/g/" + game + `/board.png?seq=7"`,
	} {
		want(t, "the page has "+tag, strings.Contains(page, tag), true)
	}

	var svg struct {
		Names   []string   `xml:"text"`
		Rings   []struct{} `xml:"g>circle"`
		Strokes []struct{} `xml:"g>path"`
	}
	err := xml.Unmarshal([]byte(site.Request("GET", "/g/"+game+"/board.svg", "").Body), &svg)
	want(t, "the SVG", fmt.Sprint(svg.Names, len(svg.Rings), len(svg.Strokes), err), "[X: "+name+" O: South] 2 11 <nil>")

	preview, err := png.Decode(strings.NewReader(site.Request("GET", "/g/"+game+"/board.png", "").Body))
	if err != nil {
		t.Fatal(err)
	}
	want(t, "the middle of an X, the rim of an O and an empty cell",
		fmt.Sprint(preview.At(400, 86), preview.At(433, 210), preview.At(400, 334)),
		"{196 60 28 255} {14 113 118 255} {255 252 245 255}")
	want(t, "the status for no game", site.Request("GET", "/g/nothing/board.png", "").Status, http.StatusNotFound)
}
