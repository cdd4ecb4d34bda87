package pages

import (
	"cmp"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

var problemTitles = map[protocol.Code]string{
	protocol.NotFound:    "Nothing here",
	protocol.NotAllowed:  "Not allowed",
	protocol.Unavailable: "Back in a moment",
}

// buildFunc returns the page for a request. site holds the visitor.
type buildFunc func(r *http.Request, site webclient.Site) (webclient.Page, error)

// server has a method for each page, and what they share. It sends errors as pages too.
type server struct {
	Config
	site      webclient.Site // with no visitor
	liveParts share.Cache[*livePart]

	// The big screen has its own meter, so that it stays live while a room watches on phones.
	pageCrowd, bigScreenCrowd crowdMeter
}

// forPlayers serves a page that play needs, and that must be cheap. It never waits
// behind viewers, and so is quick enough to refresh the cookie.
func (s *server) forPlayers(build buildFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		site, page, err := s.build(w, r, build)
		send := s.render(w, r, site, page, err)
		if err == nil && !isPoll(r) {
			s.Auth.RefreshCookie(w, r, site.Player)
		}
		send()
	}
}

// forViewers serves a page that gives way to play.
func (s *server) forViewers(build buildFunc) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		r = priority.ForViewer(r)
		site, page, err := s.build(w, r, build)
		s.render(w, r, site, page, err)()
	}
}

func (s *server) build(w http.ResponseWriter, r *http.Request, build buildFunc) (site webclient.Site, page webclient.Page, err error) {
	site = s.site
	err = respond.Methods{"GET": func(_ http.ResponseWriter, r *http.Request) (err error) {
		site.Player, err = s.Auth.Identify(r)
		if err == nil {
			page, err = build(r, site)
		}
		return err
	}}.Serve(w, r)
	if game, ok := page.(webclient.Game); ok && err == nil {
		w.Header().Set("Link", "<"+game.Invitation.URL+`>; rel="canonical"`)
	}
	return site, page, err
}

// render makes the HTML of err, if there is one, and otherwise of page. It writes
// nothing until send is called.
func (s *server) render(w http.ResponseWriter, r *http.Request, site webclient.Site, page webclient.Page, err error) (send func()) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "private, no-cache")
	if isPoll(r) {
		w.Header().Set("Cache-Control", "no-store") // or Back could show the part in place of the page
	}
	if page, ok := page.(livePage); ok && isPoll(r) {
		return func() { page.live.send(w, r, s.Senders) }
	}
	status := http.StatusOK
	var html [][]byte
	if err == nil {
		html, err = priority.Build(r.Context(), s.Builders, func() ([][]byte, error) { return renderParts(page) })
	}
	if err != nil {
		var refusal *protocol.Error
		status, refusal = s.Errors.ToRefusal(w, r, err)
		title := cmp.Or(problemTitles[refusal.Code], "That did not work")
		html, _ = renderParts(webclient.Problem{Site: site, Title: title, Message: refusal.Message}) // it holds only text
	}
	return func() { s.Senders.Send(w, status, html...) }
}

// renderParts returns a page in parts, so that a shared one is not copied.
func renderParts(page webclient.Page) ([][]byte, error) {
	if part, ok := page.(ownPart); ok {
		html, err := webclient.RenderOwnPart(part.Page)
		return [][]byte{html}, err
	}
	if page, ok := page.(livePage); ok {
		before, _, after, err := webclient.RenderParts(page.Page)
		return [][]byte{before, page.live.Plain, after}, err
	}
	html, err := webclient.Render(page)
	return [][]byte{html}, err
}
