// Package backend is what the pages and the API are built on, and the reads that both make.
package backend

import (
	"cmp"
	"net/http"
	"strconv"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/ladder/runner"
	"github.com/tictactoe/tictactoe/internal/server/address"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/server/respond"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament/director"
	"github.com/tictactoe/tictactoe/protocol"
)

const (
	defaultPageSize = "50"
	maxPageSize     = 200
)

// Backend is the parts of a server that answer requests. Every field is required. Its
// methods may be called concurrently. They wake no room: whatever a room has announced
// is in the store already.
type Backend struct {
	Store     *store.Store
	Hub       *hub.Hub
	Director  *director.Director
	Runner    *runner.Runner // of the ladder
	HouseBots []hub.HouseBot
	Auth      identity.Auth
	Public    address.Public
	Builders  *priority.Builders
	Senders   *respond.Senders
	Errors    respond.Errors

	gameLists share.Cache[GameList]
	seeks     share.Cache[SeekList]
	revisions share.Cache[Revision]
	reports   share.Cache[*SharedReport]
}

// PageSize returns a request's "limit".
func PageSize(r *http.Request) (int, error) {
	limit, err := strconv.Atoi(cmp.Or(r.URL.Query().Get("limit"), defaultPageSize))
	if err != nil || limit < 1 || limit > maxPageSize {
		return 0, protocol.BadRequest.Errorf(`"limit" must be a whole number from 1 to %d.`, maxPageSize)
	}
	return limit, nil
}
