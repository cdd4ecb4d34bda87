package pages

import (
	"bytes"
	"context"
	"crypto/sha256"
	"fmt"
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/webclient"
)

// isPoll reports whether a page's script asks for only a part of it.
func isPoll(r *http.Request) bool {
	return r.Header.Get("X-Live-Part") != ""
}

// isOwnPoll reports whether that part is the visitor's <ttt-own> element, and not the shared <ttt-live>.
func isOwnPoll(r *http.Request) bool {
	return r.Header.Get("X-Live-Part") == "own"
}

// ownPart is the answer to a poll for a page's <ttt-own> element. The page needs no other field.
type ownPart struct{ webclient.Page }

// frameFunc returns the page for one visitor, with its <ttt-live> element empty.
type frameFunc func(webclient.Site) webclient.Page

// livePart is a page's <ttt-live> element, rendered once for all its viewers.
type livePart struct {
	share.Body
	etag  string
	frame frameFunc
}

// livePage is a visitor's own frame around a shared live part.
type livePage struct {
	webclient.Page
	live *livePart
}

// withLivePart returns a visitor's frame around the key's live part. build is given the site
// with no visitor, and the key must hold all else that the part depends on.
func (s *server) withLivePart(ctx context.Context, site webclient.Site, key share.Key, build func(webclient.Site) (*livePart, error)) (webclient.Page, error) {
	live, err := s.sharedLivePart(ctx, site, key, build)
	if err != nil {
		return nil, err
	}
	return livePage{live.frame(site), live}, nil
}

// sharedLivePart is like withLivePart, for a caller that makes the frame itself.
func (s *server) sharedLivePart(ctx context.Context, site webclient.Site, key share.Key, build func(webclient.Site) (*livePart, error)) (*livePart, error) {
	site.Player, site.AwaitsPairing = nil, false
	return s.liveParts.Get(ctx, key, func() (*livePart, error) { return build(site) })
}

// renderLivePart calls fill in a builder's slot, and renders the live part of its page.
func (s *server) renderLivePart(ctx context.Context, fill func() (webclient.Page, frameFunc, error)) (*livePart, error) {
	return priority.Build(ctx, s.Builders, func() (*livePart, error) {
		page, frame, err := fill()
		if err != nil {
			return nil, err
		}
		_, html, _, err := webclient.RenderParts(page)
		sum := sha256.Sum256(html)
		return &livePart{share.NewBody(bytes.Clone(html)), fmt.Sprintf(`W/"%x"`, sum[:12]), frame}, err
	})
}

func (p *livePart) send(w http.ResponseWriter, r *http.Request, senders *respond.Senders) {
	w.Header().Set("ETag", p.etag)
	if r.Header.Get("If-None-Match") == p.etag {
		w.WriteHeader(http.StatusNotModified)
		return
	}
	senders.Send(w, http.StatusOK, p.Negotiate(w, r))
}
