package httpapi

import (
	"log/slog"
	"net/http"
	"slices"
	"strings"

	"golang.org/x/time/rate"

	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/protocol"
)

// originPolicy keeps other sites' pages from acting with a visitor's cookie.
type originPolicy struct {
	public  address.Public
	allowed []string
	log     *slog.Logger
	warning rate.Sometimes
}

// check refuses a request from another site, and answers the preflight request of an allowed one.
func (p *originPolicy) check(w http.ResponseWriter, r *http.Request) (answered bool, err error) {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || p.public.IsOwnOrigin(r, origin) {
		return false, nil
	}
	if slices.Contains(p.allowed, origin) {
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
	p.warning.Do(func() {
		p.log.Warn("refused a page of another origin; set --public-url if a proxy rewrites Host, "+
			"or --allow-origin if the page is yours", "origin", origin, "host", r.Host)
	})
	return false, protocol.NotAllowed.Errorf(
		"Pages of another site cannot use this server. Its operator can set --public-url or --allow-origin.")
}
