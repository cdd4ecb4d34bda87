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
	"io"

	"github.com/tictactoe/tictactoe/protocol"
)

// A Page is a [Lobby], a [Game], a [TV], a [Profile], a [Leaderboard], a [Link],
// a [Tournaments], a [Tournament], a [Dashboard] or a [Problem].
type Page interface {
	// view returns the page's template and the data to run it on.
	view() (*template.Template, any)
}

// Site is what every page needs to know.
type Site struct {
	// Base is the path that the site is served under. It ends in "/".
	Base string
	// Player is the visitor, or nil for an anonymous one.
	Player *protocol.Player
	// HasDashboard is whether the [Dashboard] is among the site's pages.
	HasDashboard bool
	// NoChat is whether the server has chat turned off.
	NoChat bool
}

// Problem is the page for a request that cannot be met. It leads back to the lobby.
type Problem struct {
	Site
	Title, Message string
}

// Render writes page as an HTML document, in a single Write.
// If the page cannot be made, nothing is written.
func Render(w io.Writer, page Page) error {
	tmpl, data := page.view()
	var html bytes.Buffer
	if err := tmpl.Execute(&html, data); err != nil {
		return fmt.Errorf("render %T: %w", page, err)
	}
	_, err := html.WriteTo(w)
	return err
}

// RenderParts returns the HTML of a page that has a <ttt-live> element: what comes
// before that element, the element, and what comes after it.
func RenderParts(page Page) (before, live, after []byte, err error) {
	const opening, closing = "<ttt-live", "</ttt-live>"
	var document bytes.Buffer
	if err := Render(&document, page); err != nil {
		return nil, nil, nil, err
	}
	html := document.Bytes()
	start, end := bytes.Index(html, []byte(opening)), bytes.LastIndex(html, []byte(closing))
	if start < 0 || end < start {
		return nil, nil, nil, fmt.Errorf("render %T: it has no live element", page)
	}
	end += len(closing)
	return html[:start], html[start:end], html[end:], nil
}

func (p Problem) view() (*template.Template, any) { return problemTemplate, p }

//go:embed templates
var templateFiles embed.FS

var (
	lobbyTemplate       = parsePage("lobby.html")
	gameTemplate        = parsePage("game.html")
	tvTemplate          = parsePage("tv.html")
	profileTemplate     = parsePage("profile.html")
	leaderboardTemplate = parsePage("leaderboard.html")
	linkTemplate        = parsePage("link.html")
	dashboardTemplate   = parsePage("dashboard.html")
	tournamentsTemplate = parsePage("tournaments.html")
	tournamentTemplate  = parsePage("tournament.html")
	problemTemplate     = parsePage("problem.html")
)

// parsePage returns the layout, with its blocks filled in from the named file.
func parsePage(name string) *template.Template {
	layout := template.New("layout.html").Funcs(template.FuncMap{
		"drawBoard":   drawBoard,
		"drawChart":   drawChart,
		"drawScore":   drawScore,
		"halves":      halves,
		"signed":      signed,
		"grouped":     grouped,
		"drawQR":      DrawQR,
		"modules":     modules,
		"suggestName": suggestName,
	})
	return template.Must(layout.ParseFS(templateFiles,
		"templates/layout.html", "templates/parts.html", "templates/chart.html", "templates/"+name))
}
