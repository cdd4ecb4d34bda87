package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
)

// histories describes each history that a client has had, with "?" after an undelivered line.
func histories(c *testbed.Client) string {
	var all []string
	for _, history := range testbed.All[*protocol.ChatHistory](c) {
		var lines []string
		for _, line := range history.Lines {
			text := line.From.Name + ":" + line.Text
			if line.Undelivered {
				text += "?"
			}
			lines = append(lines, text)
		}
		all = append(all, strings.Join(lines, " "))
	}
	return strings.Join(all, " | ")
}

func TestChatWaitsForAPlayerWhoIsAway(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, game := site.Pair("")
		x.Do("chat", game, `"text":"one"`)
		o.Do("leave", game, "")
		x.Do("chat", game, `"text":"two"`)
		lines := testbed.All[*protocol.ChatLine](x)
		want(t, "undelivered", fmt.Sprint(lines[0].Undelivered, lines[1].Undelivered), "false true")

		fan := site.Connect(site.Person("Fan"))
		fan.Do("watch", game, "")
		fan.Do("chat", game, `"text":"aside"`)
		fan.Do("leave", game, "")
		x.Do("leave", game, "")
		time.Sleep(10*time.Minute - time.Second)
		site.Request("PATCH", "/v1/me", `{"name":"Polaris"}`, x.Header())
		x.Do("watch", game, "")
		o.Do("watch", game, "")
		time.Sleep(time.Second)
		const waiting, delivered = "Polaris:one Polaris:two?", "Polaris:one Polaris:two"
		want(t, "the speaker's histories", histories(x), waiting+" | "+delivered)
		want(t, "the listener's", histories(o), waiting+" | "+delivered)
		want(t, "the spectator's", histories(fan), "")
		want(t, "a line's id", testbed.Nth[*protocol.ChatHistory](o, 0).Lines[1].ID, lines[1].ID)

		for i := range 60 {
			x.Do("chat", game, fmt.Sprintf(`"text":"%d"`, i))
			time.Sleep(time.Second)
		}
		o.Do("watch", game, "")
		kept := testbed.Nth[*protocol.ChatHistory](o, 2).Lines
		want(t, "the lines kept", fmt.Sprint(len(kept), " from ", kept[0].Text), "50 from 10")

		x.Close()
		o.Close()
		time.Sleep(10*time.Minute + time.Second)
		want(t, "rooms, with nobody there", site.Metric("tictactoe_rooms"), 0)
	})
}

func TestPresenceSaysWhenAClaimWillWork(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		claimMs := func(c *testbed.Client) *int {
			time.Sleep(2 * time.Second)
			all := testbed.All[*protocol.Presence](c)
			return all[len(all)-1].ClaimMs
		}
		host, friend, game := site.Pair("")
		friend.Do("leave", game, "")
		want(t, "between friends", claimMs(host), nil)

		x, o, game := matched(site.Connect(site.Person("East")), site.Connect(site.Person("West")), "")
		x.Move(game, 0, 0)
		o.Move(game, 1, 1)
		want(t, "with both there", claimMs(x), nil)
		o.Do("leave", game, "")
		want(t, "on leaving", *claimMs(x), 60_000)
		time.Sleep(40 * time.Second)
		x.Do("watch", game, "")
		want(t, "on following later", *claimMs(x), 18_000)
		time.Sleep(16*time.Second - time.Millisecond)
		x.Refused(protocol.NotAllowed, "claim", game, "")
		time.Sleep(time.Millisecond)
		x.Do("claim", game, "")
	})
}
