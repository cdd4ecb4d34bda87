package app_test

import (
	"net/http"
	"net/netip"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/protocol"
)

func only(limits app.Limits) func(*app.Config) {
	return func(c *app.Config) { c.Limits = limits }
}

func TestCommandsAreLimitedButALegalMoveNeverIs(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, _, game := site.Pair("")
		for range 199 {
			x.Do("ping", "", "")
		}
		want(t, "retryMs", x.Refused(protocol.Limited, "ping", "", "").RetryMs, 20)
		x.Move(game, 1, 1)

		time.Sleep(time.Second)
		for range 50 {
			x.Do("ping", "", "")
		}
		x.Refused(protocol.Limited, "watch", game, "")
	})
}

func TestIllegalMovesAndBadMessagesAreReadNoFasterThanTheLimit(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		c, began := site.Connect(site.Person("North")), time.Now()
		for range 150 {
			c.Refused(protocol.NotFound, "move", "no-such-game", `"seq":1,"x":0,"y":0`)
			c.Refused(protocol.BadRequest, "dance", "", "")
		}
		want(t, "the time for a burst and a hundred more", time.Since(began).Round(100*time.Millisecond), 2*time.Second)
	})
}

func TestRematchesAndMatchesCountAsGamesMade(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, only(app.Limits{Limits: hub.Limits{CreatedPerMinute: 3}}))
	c := site.Connect(site.Person("North"))
	site.Connect(site.Person("South")).Do("seek", "", "")
	c.Do("seek", "", "")
	game := c.Create(`"O":"me"`)
	c.Do("resign", game, "")
	c.Do("leave", game, "")
	c.Do("offer", game, `"seq":2,"what":"rematch"`)

	rematch := c.Await(site.Stored(game).Rematch, 1).Game // followed, though the old game was not
	c.Do("resign", rematch, "")
	c.Refused(protocol.Limited, "offer", rematch, `"seq":2,"what":"rematch"`)
	c.Refused(protocol.Limited, "seek", "", "")
}

func TestAPlayerHasAtMostAHundredUnfinishedGamesAndMakes120AMinute(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		x, o, finished := site.Pair("")
		x.Do("resign", finished, "")
		var games []string
		for range 100 {
			games = append(games, x.Create(""))
		}
		x.Refused(protocol.Limited, "create", "", "")
		x.Refused(protocol.Limited, "seek", "", "")
		x.Refused(protocol.Limited, "join", o.Create(""), "")
		x.Refused(protocol.Limited, "offer", finished, `"seq":3,"what":"rematch"`)
		x.Do("join", games[0], "") // a seat that is already theirs

		x = site.Connect(x.Identity) // which resets nothing
		for _, game := range games[:19] {
			x.Do("resign", game, "")
			x.Create("")
		}
		x.Do("resign", games[19], "")
		want(t, "retryMs", x.Refused(protocol.Limited, "create", "", "").RetryMs, 500)
		time.Sleep(500 * time.Millisecond)
		x.Create("")
	})
}

func TestAConnectionFollowsOnlySoManyGames(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, only(app.Limits{Limits: hub.Limits{Followed: 2}}))
	c, other := site.Connect(site.Person("North")), site.Connect(site.Person("South")).Create("")
	first, _ := c.Create(""), c.Create("")
	c.Refused(protocol.Limited, "create", "", "")
	c.Refused(protocol.Limited, "watch", other, "")
	c.Refused(protocol.Limited, "join", other, "")
	c.Do("watch", first, "")
	c.Do("leave", first, "")
	c.Do("join", other, "")
}

func TestGamesBetweenHouseBotsAreLimitedOnTheWholeServer(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		north, south := site.Connect(site.Person("North")), site.Connect(site.Person("South"))
		first := north.Create(twoHouseBots)
		south.Refused(protocol.Limited, "create", "", twoHouseBots)
		south.Create(`"O":"bot:random"`)
		north.AwaitState(first, "the result", over)
		want(t, "the next game's seq", south.Await(south.Create(twoHouseBots), 2).Seq, 2)
	}, only(app.Limits{Limits: hub.Limits{BetweenHouse: 1}}))
}

func TestConnectionsAreLimitedByAddressAndInAll(t *testing.T) {
	t.Parallel()
	site := testbed.Serve(t, only(app.Limits{Connections: 4, ConnectionsPerAddress: 1}), func(c *app.Config) {
		c.TrustedProxies = []netip.Prefix{netip.MustParsePrefix("127.0.0.0/8")}
	})
	first, _ := site.Socket()
	for _, test := range []struct {
		forwardedFor string
		status       int
	}{
		{"", http.StatusTooManyRequests},
		{"203.0.113.1", http.StatusSwitchingProtocols},
		{"203.0.113.9, 203.0.113.1, 127.0.0.2", http.StatusTooManyRequests}, // the first hop is the client's own word
		{"2001:db8::1", http.StatusSwitchingProtocols},
		{"2001:db8::2", http.StatusTooManyRequests},
		{"203.0.113.2", http.StatusSwitchingProtocols},
		{"203.0.113.3", http.StatusServiceUnavailable},
	} {
		_, status := site.Socket("X-Forwarded-For: " + test.forwardedFor)
		want(t, "the status for "+test.forwardedFor, status, test.status)
	}
	first.CloseNow()
	testbed.Eventually(t, "its place is free", func() bool { return site.Metric("tictactoe_connections") == 3 })
	site.Connect(anonymous)
}

func TestNewPlayersAreLimitedByAddress(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		site.Person("One")
		site.Person("Two")
		refused := site.Request("POST", "/v1/players", `{"name":"Three"}`, "X-Forwarded-For: 203.0.113.1")
		want(t, "the status", refused.Status, http.StatusTooManyRequests)
		want(t, "Retry-After", refused.Header.Get("Retry-After"), "30")
		time.Sleep(30 * time.Second)
		site.Person("Three")
	}, only(app.Limits{PlayersPerAddress: 2}))
}
