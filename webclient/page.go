// Package webclient is the browser client: pages that are complete as served,
// and the scripts and styles that keep them live.
//
// Pages hold no inline script or style and ask nothing of another host, so
// they work under a Content-Security-Policy that allows only 'self'.
package webclient

import (
	"bytes"
	"embed"
	"fmt"
	"html/template"
	"sync"

	"github.com/tictactoe/tictactoe/protocol"
)

// Page is the data that a template runs on. It embeds a [Site].
type Page interface {
	// Template returns the name of the page's file in templates/pages.
	Template() string
}

// Site is what every page needs to know.
type Site struct {
	// Base is the path that the site is served under. It ends in "/".
	Base string
	// Player is the visitor, or nil for an anonymous one.
	Player *protocol.Player
	// AwaitsPairing is whether the layout is to tell the visitor when a tournament gives them a game.
	AwaitsPairing bool
	// HasDashboard is whether the [Dashboard] is among the site's pages.
	HasDashboard bool
	// NoChat is whether the server has chat turned off.
	NoChat bool
}

// Problem is the page for a request that has failed. It leads back to the lobby.
type Problem struct {
	Site
	Title, Message string
}

// Template implements [Page].
func (Problem) Template() string { return "problem.html" }

// Render returns page as an HTML document.
func Render(page Page) ([]byte, error) {
	var html bytes.Buffer
	if err := templates[page.Template()]().Execute(&html, page); err != nil {
		return nil, fmt.Errorf("render %T: %w", page, err)
	}
	return html.Bytes(), nil
}

// RenderParts returns the HTML of a page that has a <ttt-live> element: what comes
// before that element, the element, and what comes after it.
func RenderParts(page Page) (before, live, after []byte, err error) {
	const opening, closing = "<ttt-live", "</ttt-live>"
	html, err := Render(page)
	if err != nil {
		return nil, nil, nil, err
	}
	start, end := bytes.Index(html, []byte(opening)), bytes.LastIndex(html, []byte(closing))
	if start < 0 || end < start {
		return nil, nil, nil, fmt.Errorf("render %T: it has no live element", page)
	}
	end += len(closing)
	return html[:start], html[start:end], html[end:], nil
}

// RenderOwnPart returns only a page's <ttt-own> element, which differs for each visitor.
func RenderOwnPart(page Page) ([]byte, error) {
	var html bytes.Buffer
	if err := templates[page.Template()]().ExecuteTemplate(&html, "own", page); err != nil {
		return nil, fmt.Errorf("render the own part of %T: %w", page, err)
	}
	return html.Bytes(), nil
}

//go:embed templates
var templateFiles embed.FS

// templates has one for each page, which is parsed when it is first shown.
var templates = func() map[string]func() *template.Template {
	files, _ := templateFiles.ReadDir("templates/pages") // it is part of the binary
	pages := map[string]func() *template.Template{}
	for _, file := range files {
		pages[file.Name()] = sync.OnceValue(func() *template.Template { return parsePage(file.Name()) })
	}
	return pages
}()

// parsePage returns the layout, with its blocks filled in from a page's file.
func parsePage(file string) *template.Template {
	layout := template.New("layout.html").Funcs(template.FuncMap{
		"drawBoard":   drawBoard,
		"drawChart":   drawChart,
		"drawScore":   drawScore,
		"halves":      halves,
		"rounded":     rounded,
		"whole":       whole,
		"signed":      signed,
		"grouped":     grouped,
		"drawQR":      DrawQR,
		"modules":     modules,
		"suggestName": suggestName,
	})
	return template.Must(layout.ParseFS(templateFiles, "templates/*.html", "templates/pages/"+file))
}
