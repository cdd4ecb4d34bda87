package webclient

import (
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strconv"
	"strings"
	"sync"
	"time"
)

//go:embed assets
var assetFiles embed.FS

// contentTypes is used instead of the system's table, which on some machines
// gives scripts a type that browsers refuse to run.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".svg": "image/svg+xml",
}

// Assets serves the pages' scripts, styles and icon. Mount it at "assets/"
// under [Site.Base], with that prefix stripped. Browsers revalidate each file
// before they use it, so an upgrade is seen at once.
func Assets() http.Handler {
	assets := assetServer{}
	err := fs.WalkDir(assetFiles, "assets", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		assets[strings.TrimPrefix(name, "assets/")], err = loadAsset(name)
		return err
	})
	if err != nil {
		panic(err) // The files are part of the binary.
	}
	return assets
}

// modules lists the scripts in the given folders of assets/js. A page preloads
// them all, rather than finding its imports one round trip after another.
func modules(folders ...string) ([]string, error) {
	var all []string
	for _, folder := range folders {
		names, err := fs.Glob(assetFiles, "assets/js/"+folder+"/*.js")
		if err != nil {
			return nil, err
		}
		all = append(all, names...)
	}
	return all, nil
}

type asset struct {
	contentType string
	plain       []byte
	gzipped     func() []byte // compresses on first use, so that the server starts sooner
}

func loadAsset(name string) (asset, error) {
	plain, err := assetFiles.ReadFile(name)
	if err != nil {
		return asset{}, err
	}
	return asset{contentTypes[path.Ext(name)], plain, sync.OnceValue(func() []byte { return compress(plain) })}, nil
}

func compress(plain []byte) []byte {
	var gzipped bytes.Buffer
	w := gzip.NewWriter(&gzipped)
	_, _ = w.Write(plain) // Neither of these can fail on a buffer.
	_ = w.Close()
	return gzipped.Bytes()
}

// assetServer serves assets by their paths.
type assetServer map[string]asset

func (s assetServer) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	file, ok := s[strings.TrimPrefix(r.URL.Path, "/")]
	if !ok {
		http.NotFound(w, r)
		return
	}
	body := file.plain
	if acceptsGzip(r) {
		body = file.gzipped()
		w.Header().Set("Content-Encoding", "gzip")
	}
	sum := sha256.Sum256(body)
	w.Header().Set("ETag", fmt.Sprintf(`"%x"`, sum[:12]))
	w.Header().Set("Content-Type", file.contentType)
	w.Header().Set("Cache-Control", "no-cache")
	w.Header().Add("Vary", "Accept-Encoding")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(body))
}

func acceptsGzip(r *http.Request) bool {
	for offer := range strings.SplitSeq(r.Header.Get("Accept-Encoding"), ",") {
		coding, weight, _ := strings.Cut(strings.ReplaceAll(offer, " ", ""), ";q=")
		if coding == "gzip" {
			q, err := strconv.ParseFloat(weight, 64)
			return err != nil || q > 0
		}
	}
	return false
}
