package share

import (
	"bytes"
	"compress/gzip"
	"net/http"
	"strings"
	"sync"
)

// Body is an encoded response. It is compressed at most once however many clients get
// it, which gzhttp cannot do.
type Body struct {
	Plain   []byte
	gzipped func() []byte
}

// NewBody takes ownership of plain.
func NewBody(plain []byte) Body {
	return Body{plain, sync.OnceValue(func() []byte {
		var packed bytes.Buffer
		packer, _ := gzip.NewWriterLevel(&packed, gzip.BestSpeed) // the level is valid, and a buffer cannot fail
		_, _ = packer.Write(plain)
		_ = packer.Close()
		return packed.Bytes()
	})}
}

// Size implements [Value], with an estimate for the compressed copy.
func (b Body) Size() int { return cap(b.Plain) * 5 / 4 }

// Negotiate returns the bytes to send, and sets Content-Encoding if they are compressed.
func (b Body) Negotiate(w http.ResponseWriter, r *http.Request) []byte {
	if !strings.Contains(r.Header.Get("Accept-Encoding"), "gzip") {
		return b.Plain
	}
	w.Header().Set("Content-Encoding", "gzip")
	return b.gzipped()
}
