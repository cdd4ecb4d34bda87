package testbed

import (
	"context"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// JoinLadder plays a strategy on the ladder until leave, or the end of the test.
func (s *Site) JoinLadder(bot Identity, entry protocol.Ladder, strategy bots.Strategy) (leave func()) {
	s.t.Helper()
	ctx, cancel := context.WithCancel(s.t.Context())
	conn, err := protocol.Dial(ctx, s.URL, protocol.DialOptions{Token: bot.Token, HTTPClient: s.HTTP, Ladder: &entry})
	if err != nil {
		s.t.Fatal(err)
	}
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		defer conn.Close()
		_ = bots.Play(ctx, conn, strategy)
	}()
	leave = func() { cancel(); <-ended }
	s.t.Cleanup(leave)
	return leave
}

// Ladder returns the ratings on 3×3, by names such as "mine/v1" and "easy/house".
func (s *Site) Ladder() map[string]webclient.LadderRating {
	s.t.Helper()
	var ladder backend.Ladder
	s.Get("/v1/ladder", &ladder)
	ratings := map[string]webclient.LadderRating{}
	for _, r := range ladder.Ratings {
		ratings[r.Player.Name+"/"+r.Version] = r
	}
	return ratings
}

// LadderTotals returns the rated games that the ladder counts on 3×3, the stored games that
// should be, and those that are in play.
func (s *Site) LadderTotals() (counted, stored, inPlay int) {
	s.t.Helper()
	for _, r := range s.Ladder() {
		counted += r.Games
	}
	for next := ""; ; {
		var page struct {
			Games []protocol.State
			Next  string
		}
		s.Get("/v1/games?tournament=ladder&limit=200&next="+next, &page)
		for _, g := range page.Games {
			if !g.Status.Over() {
				inPlay++
			} else if g.Status != protocol.Aborted && g.Detail != "away for 30 s" {
				stored++
			}
		}
		if next = page.Next; next == "" {
			return counted / 2, stored, inPlay
		}
	}
}
