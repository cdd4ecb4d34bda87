package httpapi

import (
	"net/http"

	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
)

func (a *api) listSeeks(w http.ResponseWriter, r *http.Request) error {
	return a.sendShared(w, r, "application/json", share.Key{Name: "seeks"}, func() (body, error) {
		return encodeJSON(a.Seeks(r.Context()))
	})
}

func (a *api) listFeatured(w http.ResponseWriter, r *http.Request) error {
	if params := r.URL.Query(); params.Has("tournament") {
		return a.listLeadingGames(w, r, params.Get("tournament"))
	}
	return a.sendShared(w, r, "application/json", share.Key{Name: "featured"}, func() (body, error) {
		list, err := a.Featured(r.Context())
		return priority.Build(r.Context(), a.Builders, func() (body, error) { return encodeJSON(list, err) })
	})
}
