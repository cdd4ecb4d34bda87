package pages

import (
	"maps"
	"net/url"
	"strconv"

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

// numberParam returns a parameter that counts from 1, or 0 if it is left out.
func numberParam(params url.Values, name string) (int, error) {
	if params.Get(name) == "" {
		return 0, nil
	}
	n, err := strconv.Atoi(params.Get(name))
	if err != nil || n < 1 {
		return 0, errBadLink
	}
	return n, nil
}
