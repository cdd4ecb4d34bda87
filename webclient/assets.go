package webclient

import (
	"bytes"
	"crypto/sha256"
	"embed"
	"fmt"
	"io/fs"
	"net/http"
	"path"
	"strings"
	"time"

	"github.com/klauspost/compress/gzhttp"
)

//go:embed assets
var assetFiles embed.FS

// contentTypes is used instead of the system's table, which on some machines
// gives scripts a type that browsers refuse to run.
var contentTypes = map[string]string{
	".css": "text/css; charset=utf-8",
	".js":  "text/javascript; charset=utf-8",
	".ts":  "text/plain; charset=utf-8",
	".txt": "text/plain; charset=utf-8",
	".svg": "image/svg+xml",
}

// Assets serves the pages' scripts, styles and icon. Mount it at "assets/"
// under [Site.Base], with that prefix stripped. Browsers revalidate each file
// before they use it, so an upgrade is seen at once.
func Assets() http.Handler {
	compress, _ := gzhttp.NewWrapper(gzhttp.MinSize(200), gzhttp.EnableZstd(false)) // the options are valid
	return compress(http.HandlerFunc(serveAsset))
}

func serveAsset(w http.ResponseWriter, r *http.Request) {
	content, err := assetFiles.ReadFile("assets/" + strings.TrimPrefix(r.URL.Path, "/"))
	if err != nil {
		http.NotFound(w, r)
		return
	}
	sum := sha256.Sum256(content)
	w.Header().Set("ETag", fmt.Sprintf(`W/"%x"`, sum[:12])) // weak, since it is the same when compressed
	w.Header().Set("Content-Type", contentTypes[path.Ext(r.URL.Path)])
	w.Header().Set("Cache-Control", "no-cache")
	http.ServeContent(w, r, "", time.Time{}, bytes.NewReader(content))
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
