// Package address works out the server's address as visitors see it, and each
// client's address behind the proxies.
package address

import (
	"net"
	"net/http"
	"net/url"
	"strings"
)

// Public is the server's address as its visitors see it.
type Public struct {
	URL        *url.URL // set if a proxy hides the address
	Listening  net.Addr
	Interfaces func() []Interface // if nil, the system is asked
}

// BasePath returns the path that the site is under. It ends in a slash.
func (p Public) BasePath() string {
	if p.URL == nil {
		return "/"
	}
	return strings.TrimSuffix(p.URL.Path, "/") + "/"
}

// IsOwnOrigin reports whether an Origin header names this site.
func (p Public) IsOwnOrigin(r *http.Request, origin string) bool {
	page, err := url.Parse(origin)
	if err != nil || page.Host == "" {
		return false
	}
	return strings.EqualFold(page.Host, r.Host) ||
		p.URL != nil && page.Scheme == p.URL.Scheme && strings.EqualFold(page.Host, p.URL.Host)
}

// IsSecure reports whether the visitor's browser used HTTPS.
func (p Public) IsSecure(r *http.Request) bool {
	return isHTTPS(r) || p.URL != nil && p.URL.Scheme == "https" && r.Host == p.URL.Host
}

// isHTTPS believes any proxy, since a false claim harms only the client that makes it.
func isHTTPS(r *http.Request) bool {
	return r.TLS != nil || r.Header.Get("X-Forwarded-Proto") == "https"
}

// UnderBasePath serves each route with the base path and without, since a proxy
// may strip it or not.
func (p Public) UnderBasePath(next http.Handler) http.Handler {
	prefix := strings.TrimSuffix(p.BasePath(), "/")
	if prefix == "" {
		return next
	}
	stripped := http.StripPrefix(prefix, next)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.Path == prefix:
			http.Redirect(w, r, p.BasePath(), http.StatusFound)
		case strings.HasPrefix(r.URL.Path, prefix+"/"):
			stripped.ServeHTTP(w, r)
		default:
			next.ServeHTTP(w, r)
		}
	})
}
