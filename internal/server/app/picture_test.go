package app_test

import (
	"net/http"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestAPictureCanShowAnEarlierMove(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair(`"opening":[[0,0],[0,1],[1,0],[1,1]]`)
		x.Move(game, 2, 0)
		path := "/g/" + game + "/board.svg"
		for query, rings := range map[string]int{"": 2, "?moves=5": 2, "?moves=4": 2, "?moves=3": 1, "?moves=0": 0} {
			svg := site.Request("GET", path+query, "").Body
			want(t, "the O marks of "+query, strings.Count(svg, "<circle"), rings)
			want(t, "the winning line of "+query, strings.Contains(svg, `stroke-width="0.5"`), query == "" || query == "?moves=5")
		}
		for _, query := range []string{"?moves=6", "?moves=-1", "?moves=", "?moves=two"} {
			want(t, query, site.Request("GET", path+query, "").Status, http.StatusBadRequest)
		}
	})
}
