package httpapi

import (
	"net/http"
	"slices"
	"strings"

	"github.com/tictactoe/tictactoe/protocol"
)

// checkOrigin keeps other sites' pages from acting with a visitor's cookie. It refuses
// their requests, and answers the preflight request of an allowed one.
func (a *api) checkOrigin(w http.ResponseWriter, r *http.Request) (answered bool, err error) {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || a.Public.IsOwnOrigin(r, origin) {
		return false, nil
	}
	if slices.Contains(a.AllowedOrigins, origin) {
		w.Header().Set("Access-Control-Allow-Origin", origin)
		if r.Method != http.MethodOptions {
			return false, nil
		}
		w.Header().Set("Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE")
		w.Header().Set("Access-Control-Allow-Headers", "Authorization, Content-Type")
		w.WriteHeader(http.StatusNoContent)
		return true, nil
	}
	if (r.Method == http.MethodGet || r.Method == http.MethodHead) && r.Header.Get("Upgrade") == "" {
		return false, nil
	}
	a.originWarning.Do(func() {
		a.Errors.Log.Warn("refused a page of another origin; set --public-url if a proxy rewrites Host, "+
			"or --allow-origin if the page is yours", "origin", origin, "host", r.Host)
	})
	return false, protocol.NotAllowed.Errorf(
		"Pages of another site cannot use this server. Its operator can set --public-url or --allow-origin.")
}
