package store

import (
	"testing"

	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// newMatch saves a rated game in play, and returns it as it is once X has won.
func newMatch(t *testing.T, s *Store, id string, v rules.Variant, x, o protocol.Player) room.Game {
	g := seated(id, protocol.Play, x, o)
	g.Matched, g.Board = true, must(rules.New(v))
	must(0, s.SaveGames(t.Context(), g))
	g.Seq, g.Status, g.Winner = 2, protocol.Win, rules.X
	return g
}

var (
	small = rules.Variant{Width: 3, Height: 3, LineLength: 3}
	large = rules.Variant{Width: 10, Height: 9, LineLength: 5}
)

func TestARatedResultCountsOnceOnItsVariant(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx, north, south := t.Context(), newPerson(t, s, "North"), newPerson(t, s, "South")
		expect(t, "variants at first", must(s.RatedVariants(ctx)), nil)
		expect(t, "a newcomer", must(s.Strength(ctx, north.ID, small)), hub.Strength{Rating: rating.Newcomer.Value, Deviation: rating.Newcomer.Deviation})

		won := newMatch(t, s, "won", small, north, south)
		must(0, s.SaveGames(ctx, won))
		won.Seq, won.Rematch = 3, "next"
		must(0, s.SaveGames(ctx, won))
		aborted := newMatch(t, s, "aborted", small, north, south)
		aborted.Status, aborted.Winner = protocol.Aborted, rules.Empty
		must(0, s.SaveGames(ctx, aborted))
		level := rating.Newcomer
		for _, id := range []string{"tie", "another tie"} {
			tied := newMatch(t, s, id, large, north, south)
			tied.Status, tied.Winner = protocol.Tie, rules.Empty
			must(0, s.SaveGames(ctx, tied))
			level = level.After(rating.Result{Opponent: level, Score: 0.5})
		}

		winner := Standing{north, small, rating.Newcomer.After(rating.Result{Opponent: rating.Newcomer, Score: 1}), 1}
		loser := Standing{south, small, rating.Newcomer.After(rating.Result{Opponent: rating.Newcomer}), 1}
		expect(t, "leaders", must(s.Leaders(ctx, small, 5)), []Standing{winner, loser})
		expect(t, "the leader", must(s.Leaders(ctx, small, 1)), []Standing{winner})
		expect(t, "standings", must(s.StandingsOf(ctx, north.ID)), []Standing{{north, large, level, 2}, winner})
		expect(t, "variants", must(s.RatedVariants(ctx)), []rules.Variant{small, large})
		expect(t, "strength", must(s.Strength(ctx, south.ID, small)), hub.Strength{Rating: loser.Rating.Value, Deviation: loser.Rating.Deviation})
	})
}
