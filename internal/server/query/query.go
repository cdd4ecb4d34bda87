// Package query has the reads that both the pages and the API make.
package query

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	defaultPageSize = "50"
	maxPageSize     = 200
)

// Reader reads from the store, and wakes no room: whatever a room has announced is
// in the store already. Its methods may be called concurrently.
type Reader struct {
	Store    *store.Store
	Hub      *hub.Hub
	Builders *priority.Builders

	gameLists share.Cache[GameList]
	revisions share.Cache[Revision]
}

// PageSize returns a request's "limit".
func PageSize(r *http.Request) (int, error) {
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), defaultPageSize))
	if err != nil || limit < 1 || limit > maxPageSize {
		return 0, protocol.BadRequest.Errorf(`"limit" must be a whole number from 1 to %d.`, maxPageSize)
	}
	return limit, nil
}
