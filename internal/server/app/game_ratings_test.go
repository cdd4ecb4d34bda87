package app_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestAGameKeepsWhatItDidToItsPlayersRatings(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		ratings := func(game string) string {
			body := site.Request("GET", "/v1/games/"+game+"/ratings", "").Body
			return strings.NewReplacer(`"`, "", `{"rating":`, "", `,"provisional":true}`, "?", "\n", "").Replace(body)
		}
		const none, first = "{X:null,O:null}", "{X:{before:1500?,after:1662?},O:{before:1500?,after:1338?}}"
		_, _, friendly := site.Pair("")
		want(t, "between friends", ratings(friendly), none)

		x, o, game := matched(site.Connect(site.Person("East")), site.Connect(site.Person("West")), "")
		want(t, "during play", ratings(game), "{X:{before:1500?},O:{before:1500?}}")
		x.Move(game, 0, 0)
		o.Move(game, 1, 1)
		o.Do("resign", game, "")
		want(t, "at the end", ratings(game), first)

		x.Do("offer", game, fmt.Sprintf(`"what":"rematch","seq":%d`, site.Stored(game).Seq))
		o.Do("accept", game, `"what":"rematch"`)
		rematch := site.Stored(game).Rematch
		want(t, "in the rematch", ratings(rematch), "{X:{before:1338?},O:{before:1662?}}")
		x.Do("resign", rematch, "")
		want(t, "after one that ended too early", ratings(rematch), none)
		want(t, "the first game, later", ratings(game), first)
	})
}
