package respond

import (
	"net/http"
	"regexp"
)

// policyHost matches the hosts that a Content-Security-Policy can name. IPv6 addresses are not among them.
var policyHost = regexp.MustCompile(`^[A-Za-z0-9.-]+(:[0-9]+)?$`)

// WithSecurityHeaders adds the content security policy and its like to every response.
func WithSecurityHeaders(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		// Older browsers do not take 'self' to cover WebSockets.
		sockets := ""
		if policyHost.MatchString(r.Host) {
			sockets = " ws://" + r.Host + " wss://" + r.Host
		}
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "+
			"connect-src 'self'"+sockets+"; base-uri 'none'; form-action 'self'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Referrer-Policy", "same-origin") // whoever has a game's address can join it
		next.ServeHTTP(w, r)
	})
}
