package app

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"net/http"
	"strings"
	"sync"

	"github.com/tictactoe/tictactoe/webclient"
)

// livePartHeader asks for only the <ttt-live> element of a page, as its script does.
const livePartHeader = "X-Live-Part"

// livePart is a page's <ttt-live> element, rendered once for all its viewers.
type livePart struct {
	html    []byte
	etag    string
	gzipped func() []byte

	// frame returns the page for one visitor, with nothing to show in that element.
	frame func(webclient.Site) webclient.Page
}

func (p *livePart) Size() int { return cap(p.html) * 5 / 4 } // with its compressed copy

// livePage is a visitor's own frame around a shared live part.
type livePage struct {
	webclient.Page
	live *livePart
}

// renderLivePart takes a page that holds nothing of any one visitor's.
func renderLivePart(page webclient.Page, frame func(webclient.Site) webclient.Page) (*livePart, error) {
	_, html, _, err := webclient.RenderParts(page)
	if err != nil {
		return nil, err
	}
	html = bytes.Clone(html)
	sum := sha256.Sum256(html)
	gzipped := sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer takes everything
		_, _ = packer.Write(html)
		_ = packer.Close()
		return packed.Bytes()
	})
	return &livePart{html, fmt.Sprintf(`W/"%x"`, sum[:12]), gzipped, frame}, nil
}

// pageFor takes the results of a read of [views.liveParts].
func pageFor(site webclient.Site, live *livePart, err error) (webclient.Page, error) {
	if err != nil {
		return nil, err
	}
	return livePage{live.frame(site), live}, nil
}

// withoutVisitor returns the site as an anonymous visitor has it.
func withoutVisitor(site webclient.Site) webclient.Site {
	site.Player = nil
	return site
}

func (s *server) sendLivePart(w http.ResponseWriter, r *http.Request, live *livePart) {
	w.Header().Set("Cache-Control", "no-store") // or Back could show it in place of the page
	w.Header().Set("ETag", live.etag)
	switch {
	case r.Header.Get("If-None-Match") == live.etag:
		w.WriteHeader(http.StatusNotModified)
	case strings.Contains(r.Header.Get("Accept-Encoding"), "gzip"):
		w.Header().Set("Content-Encoding", "gzip")
		s.views.senders.send(w, http.StatusOK, live.gzipped())
	default:
		s.views.senders.send(w, http.StatusOK, live.html)
	}
}
