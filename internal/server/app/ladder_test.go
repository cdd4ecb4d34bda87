package app_test

import (
	"context"
	"errors"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

var classic, wide = rules.Variant{Width: 3, Height: 3, LineLength: 3}, rules.Variant{Width: 4, Height: 3, LineLength: 3}

func withLadder(c *app.Config) { c.LadderBoards = []rules.Variant{classic, wide} }

func onClassic(version string) protocol.Ladder {
	return protocol.Ladder{Version: version, Boards: []rules.Variant{classic}}
}

func houseStrategy(name string) bots.Strategy {
	strategy, _ := bots.House(name, bots.Options{Seed: 1})
	return strategy
}

// awaitLadderGame returns once a bot is in the middle of a game.
func awaitLadderGame(s *testbed.Embedded, bot testbed.Identity) (id string) {
	for {
		time.Sleep(50*time.Millisecond + time.Microsecond) // never at the instant of a move
		var live struct{ Games []protocol.State }
		s.Get("/v1/games?live=true&player="+bot.Player.ID, &live)
		if len(live.Games) > 0 && len(live.Games[0].Moves) <= 3 {
			return live.Games[0].Game
		}
	}
}

func TestTheLadderRatesAGuestAndThenRests(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		runBot(t, s, s.Bot("bystander"))
		time.Sleep(time.Minute)
		want(t, "the ratings with no guest", len(s.Ladder()), 0)
		pageSays(t, s.Request("GET", "/ladder", ""), "No bot has joined on this board yet.")
		pageSays(t, s.Request("GET", "/ladder?width=5", ""), "The ladder is not played on 5×3")

		mine := s.Bot("mine")
		leave := s.JoinLadder(mine, onClassic("v1"), houseStrategy("nightmare"))
		time.Sleep(40 * time.Second)
		ratings := s.Ladder()
		got := ratings["mine/v1"]
		want(t, "the versions", len(ratings), 7)
		want(t, "the anchor", []int{*ratings["medium/house"].Rating, *ratings["medium/house"].Error}, []int{1500, 0})
		if got.Games < 60 || got.Losses > got.Wins || *got.Rating <= *ratings["random/house"].Rating || !got.Connected || len(got.History) < 10 {
			t.Errorf("a perfect bot has %+v", got)
		}
		var other, first backend.Ladder
		s.Get("/v1/ladder?width=4", &other)
		s.Get("/v1/ladder?limit=1", &first)
		want(t, "the ratings on a board that it does not play, and with a limit", []int{len(other.Ratings), len(first.Ratings)}, []int{0, 1})
		want(t, "whether the page links to the bot's", strings.Contains(s.Request("GET", "/t/ladder", "").Body, "/ladder/"+mine.Player.ID), true)
		page := s.Request("GET", "/ladder/"+mine.Player.ID, "")
		want(t, "the games on its page", strings.Count(page.Body, `href="/g/`), 12)
		for _, path := range []string{"/ladder/x", "/ladder/" + mine.Player.ID + "?version=x", "/v1/tournaments/ladder"} {
			want(t, "the status of "+path, s.Request("GET", path, "").Status, http.StatusNotFound)
		}

		leave()
		time.Sleep(time.Minute)
		counted, stored, inPlay := s.LadderTotals()
		want(t, "the games counted, and in play", []int{counted, inPlay}, []int{stored, 0})
		writes := s.Metric("tictactoe_writes_total")
		time.Sleep(time.Hour)
		want(t, "the writes of an idle hour", s.Metric("tictactoe_writes_total")-writes, 0)
		want(t, "whether it is connected", s.Ladder()["mine/v1"].Connected, false)
	}, withLadder)
}

func TestALadderGameIsCountedOnceThroughRestarts(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		mine := s.Bot("mine")
		leave := s.JoinLadder(mine, onClassic("v1"), slowBot{300 * time.Millisecond})
		for range 4 {
			time.Sleep(3 * time.Second)
			game := awaitLadderGame(s, mine)
			var live struct{ Games []protocol.State }
			s.Get("/v1/games", &live)
			want(t, "the games in Live now", len(live.Games), 0)
			s.Stop()
			s.Start()
			time.Sleep(10 * time.Second)
			if state := s.Stored(game); !state.Status.Over() || state.Status == protocol.Aborted || state.Detail != "" {
				t.Errorf("a game through a restart ends as %s (%s)", ending(state), state.Detail)
			}
		}
		awaitLadderGame(s, mine)
		leave()
		s.Stop()
		s.Start()
		time.Sleep(2 * time.Minute)
		counted, stored, inPlay := s.LadderTotals()
		want(t, "the games counted, and in play", []int{counted, inPlay}, []int{stored, 0})
		got := s.Ladder()["mine/v1"]
		want(t, "its forfeits", []any{got.Forfeits, got.LastForfeit}, []any{1, "away for 30 s"})
	}, withLadder)
}

func TestANewVersionIsRatedApartAndFinishesNoGameForTheOld(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		mine := s.Bot("mine")
		leave := s.JoinLadder(mine, onClassic("v1"), slowBot{600 * time.Millisecond})
		time.Sleep(10 * time.Second)
		awaitLadderGame(s, mine)
		leave()
		s.JoinLadder(mine, onClassic("v2"), bots.StrategyFunc(func(context.Context, bots.Position) (rules.Cell, error) {
			return rules.Cell{}, errors.New("<crashed>")
		}))
		time.Sleep(30 * time.Second)
		ratings := s.Ladder()
		old, latest := ratings["mine/v1"], ratings["mine/v2"]
		want(t, "the old: rated, latest, connected, forfeits", []any{old.Games > 0, old.Latest, old.Connected, old.Forfeits}, []any{true, false, false, 0})
		want(t, "the new: latest, forfeits, losses", []any{latest.Latest, latest.Forfeits, latest.Losses}, []any{true, 6, 6})
		pageSays(t, s.Request("GET", "/ladder/"+mine.Player.ID, ""), "no move: &lt;crashed&gt;")
		pageSays(t, s.Request("GET", "/ladder", ""), "earlier version")
	}, withLadder)
}

func TestTheLadderFollowsRenamesBansAndDeletions(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		ids := map[string]string{}
		for _, name := range []string{"renamed", "banned", "deleted"} {
			bot := s.Bot(name)
			ids[name] = bot.Player.ID
			s.JoinLadder(bot, onClassic("v1"), slowBot{100 * time.Millisecond})
		}
		time.Sleep(10 * time.Second)
		ctx := t.Context()
		want(t, "the operator's error", store.OpenShared(ctx, s.Config.Database, func(admin *store.Store) error {
			return errors.Join(admin.ImposeName(ctx, ids["renamed"], "other"), admin.Ban(ctx, ids["banned"], true), admin.Delete(ctx, ids["deleted"]))
		}), nil)

		time.Sleep(35 * time.Second)
		before := s.Ladder()["other/v1"].Games
		time.Sleep(10 * time.Second)
		after := s.Ladder()
		want(t, "the versions, and whether the renamed plays on", []any{len(after), before > 0, after["other/v1"].Games > before}, []any{7, true, true})
	}, withLadder)
}

func TestABadEntryOnTheLadderIsRefused(t *testing.T) {
	t.Parallel()
	s, without := testbed.Serve(t, withLadder), testbed.Serve(t)
	mine := s.Bot("mine")
	for message, c := range map[string]struct {
		site  *testbed.Embedded
		who   testbed.Identity
		entry protocol.Ladder
	}{
		"Only a bot":                        {s, s.Person("North"), onClassic("v1")},
		"can join the ladder":               {s, anonymous, onClassic("v1")},
		"A version is 1 to 32":              {s, mine, onClassic("")},
		`which "<b>" is not`:                {s, mine, onClassic("<b>")},
		"the ladder's boards: 3x3-3, 4x3-3": {s, mine, protocol.Ladder{Version: "v1", Boards: []rules.Variant{{Width: 5, Height: 5, LineLength: 4}}}},
		"there is no board 3x3-4":           {s, mine, protocol.Ladder{Version: "v1", Boards: []rules.Variant{{Width: 3, Height: 3, LineLength: 4}}}},
		"This server has no ladder":         {without, without.Bot("mine"), onClassic("v1")},
	} {
		_, err := protocol.Dial(t.Context(), c.site.URL, protocol.DialOptions{Token: c.who.Token, Ladder: &c.entry})
		if err == nil || !strings.Contains(err.Error(), message) {
			t.Errorf("got %v, want %s", err, message)
		}
	}
	pageSays(t, without.Request("GET", "/ladder", ""), "This server has no ladder.")
	want(t, "the status for no board", s.Request("GET", "/v1/ladder?width=x", "").Status, http.StatusBadRequest)
}
