package pages

import (
	"maps"
	"net/url"

	"github.com/tictactoe/tictactoe/protocol"
)

// errBadLink refuses a query that none of the site's links has.
var errBadLink = protocol.BadRequest.Errorf("Part of this link is wrong. Check that it was copied whole.")

// withParam returns a query, with its "?", in which one parameter is set, or left out
// if the value is empty.
func withParam(params url.Values, name, value string) string {
	changed := url.Values{}
	maps.Copy(changed, params)
	changed.Del(name)
	if value != "" {
		changed.Set(name, value)
	}
	if len(changed) == 0 {
		return ""
	}
	return "?" + changed.Encode()
}
