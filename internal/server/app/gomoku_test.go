package app_test

import (
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

func TestSixInARowWinsOnlyAtFreestyleAcrossARestart(t *testing.T) {
	for rule, status := range map[string]protocol.Status{"freestyle": protocol.Win, "exact": protocol.Play} {
		testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
			x, o, game := s.Pair(`"rule":"` + rule + `","width":20,"height":20`)
			for i, column := range []int{14, 15, 16, 18, 19} {
				x.Move(game, column, 19)
				o.Move(game, 2*i, 10)
			}
			s.Stop()
			s.Start()
			x = s.Connect(x.Identity)
			x.Do("watch", game, "")
			x.Move(game, 17, 19)
			stored := s.Stored(game)
			want(t, "the status at "+rule, stored.Status, status)
			want(t, "the board", fmt.Sprint(stored.Rule, " ", len(stored.Board), stored.Moves[8]), rule+" 20 {19 19}")
		})
	}
}

func TestSeeksMatchOnlyWithTheSameRules(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		seek := func(fields string) *testbed.Client {
			c := s.Connect(s.Person("North"))
			c.Do("seek", "", fields)
			time.Sleep(time.Second)
			return c
		}
		const ten = `"width":10,"height":10,"lineLength":5`
		classic := seek(ten)
		for _, fields := range []string{ten + `,"rule":"exact"`, ten + `,"swap":true`} {
			want(t, "games of a seek with "+fields, len(testbed.All[*protocol.State](seek(fields))), 0)
		}
		freestyle := testbed.Nth[*protocol.State](seek(ten+`,"rule":"freestyle"`), 0)
		want(t, "freestyle within 10×10", freestyle.Game, testbed.Nth[*protocol.State](classic, 0).Game)
		want(t, "its rule", freestyle.Rule, rules.Classic)

		for _, fields := range []string{`"rule":"renju"`, `"rule":1`} {
			want(t, "the refusal of "+fields, strings.HasPrefix(classic.Refused(protocol.BadRequest, "seek", "", fields).Message, `"rule" must be`), true)
		}
		classic.Refused(protocol.BadRequest, "create", "", `"width":15,"height":15,"lineLength":5`)
	})
}

func TestAfterASwapTheResultAndTheRatingGoWithTheNewSides(t *testing.T) {
	testbed.InFakeTime(t, func(t *testing.T, s *testbed.Embedded) {
		opener, chooser := s.Connect(s.Person("North")), s.Connect(s.Person("South"))
		opener.Do("seek", "", `"rule":"exact","swap":true`)
		chooser.Do("seek", "", `"rule":"exact","swap":true`)
		state := testbed.Nth[*protocol.State](opener, 0)
		if state.Players.X.ID != opener.Player.ID {
			opener, chooser = chooser, opener
		}
		opener.Move(state.Game, 7, 7)
		want(t, "a swap is allowed", chooser.Await(state.Game, 2).CanSwap(), true)
		chooser.Do("swap", state.Game, "")
		s.Stop()
		s.Start()

		want(t, "a second swap is allowed", s.Stored(state.Game).CanSwap(), false)
		opener = s.Connect(opener.Identity)
		opener.Do("watch", state.Game, "")
		opener.Move(state.Game, 8, 8)
		opener.Do("resign", state.Game, "")
		want(t, "the winner", s.Stored(state.Game).Winner, rules.X)
		var exact, freestyle struct {
			Ratings []struct{ Player protocol.Player }
		}
		s.Get("/v1/leaderboard?rule=exact", &exact)
		s.Get("/v1/leaderboard?rule=freestyle", &freestyle)
		want(t, "the leader", exact.Ratings[0].Player, chooser.Player)
		want(t, "ratings at freestyle", len(freestyle.Ratings), 0)

		s.Connect(s.Bot("guest"))
		opener.Refused(protocol.NotAllowed, "create", "", `"swap":true,"O":"bot:guest"`)
		opener.Refused(protocol.BadRequest, "create", "", `"swap":true,"opening":[[1,1]]`)
	})
}

func TestAnAbsenceFollowsItsPlayerThroughASwap(t *testing.T) {
	testbed.InFakeTime(t, func(_ *testing.T, s *testbed.Embedded) {
		opener, chooser, game := s.Pair(`"swap":true`)
		opener.Move(game, 1, 1)
		opener.Close()
		chooser.AwaitPresence(game, false, true, 0)
		chooser.Do("swap", game, "")
		chooser.AwaitPresence(game, true, false, 0)
	})
}
