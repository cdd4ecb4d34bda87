package store

import (
	"fmt"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
)

// newLadder stores two bots, who have played so many pairs and have one more in play.
func newLadder(t *testing.T, s *Store, pairs int) (guest protocol.Player) {
	ctx := t.Context()
	a, b := must(s.HouseBot(ctx, "a")), must(s.Bot(ctx, must(s.PlayerByToken(ctx, must(s.Enrol(ctx, "b")))).Name))
	must(0, s.CreateLadder(ctx, a.ID))
	changes := ladder.Changes{
		Versions: []ladder.Version{{Number: 1, Player: a, Board: small, Name: "house"}, {Number: 2, Player: b, Board: small, Name: "v1"}},
		Scores:   []ladder.Score{{First: 1, Second: 2, Pairs: [5]int{2: pairs}, Hashes: []uint32{7}}},
	}
	for number := 1; number <= pairs+1; number++ {
		changes.Pairs = append(changes.Pairs, ladder.Pair{Number: number, First: 2, Second: 1, Done: number <= pairs, Counted: 2 * min(1, pairs+1-number)})
	}
	must(0, s.SaveLadder(ctx, 0, changes))
	for slot := 1; slot <= 2*pairs+1; slot++ {
		g := must(game.Start(game.Game{
			ID: fmt.Sprint("g", slot), Policy: game.Policy{Public: true}, Slot: game.Slot{Tournament: protocol.LadderTournament, Number: slot},
			Seats: protocol.Sides[game.Seat]{X: game.Seat{Player: a, Taken: true}, O: game.Seat{Player: b, Taken: true}},
		}, small, nil, time.Now()))
		if slot <= 2*pairs {
			g.Status = protocol.Tie
		}
		must(0, s.SaveGames(ctx, game.Change{Kind: game.Created, Game: g}))
	}
	return b
}

func TestTheLadderOutlastsItsGamesAndRefusesOutdatedChanges(t *testing.T) {
	onBoth(t, func(t *testing.T, location string) {
		s, _ := run(t, location)
		ctx := t.Context()
		b := newLadder(t, s, 5)
		gamesOf := func(version, limit int) (ids []string) {
			for _, g := range must(s.LadderGames(ctx, version, limit)) {
				ids = append(ids, g.ID)
			}
			return ids
		}
		before, revision, err := s.LoadLadder(ctx)
		must(0, err)
		expect(t, "the pairs in play", before.Playing, []ladder.Pair{{Number: 6, First: 2, Second: 1}})
		expect(t, "the newest games", gamesOf(1, 3), []string{"g10", "g9", "g8"})
		expectError(t, "an outdated save", s.SaveLadder(ctx, revision-1, ladder.Changes{Dropped: []int{2}}), ErrLadderChanged)
		expectError(t, "its report", errorOf(s.Tournament(ctx, protocol.LadderTournament)), tournament.ErrNotFound)
		live, _, err := s.ListGames(ctx, Listing{Limit: 9})
		expect(t, "the live games", len(must(live, err))+len(must(s.LiveGames(ctx, []string{"g11"}))), 0)

		must(0, s.PruneLadder(ctx, 3, func([]string) {}))
		expect(t, "the games kept", must(s.ids(ctx, `SELECT id FROM games ORDER BY number`)), []string{"g8", "g9", "g10", "g11"})
		expect(t, "the pairs kept", must(s.number(ctx, `SELECT count(*) FROM ladder_pairs`)), 3)
		after, _, err := s.LoadLadder(ctx)
		expect(t, "the ladder", must(after, err), before)

		must(0, s.Delete(ctx, b.ID))
		expectError(t, "a save after a deletion", s.SaveLadder(ctx, revision, ladder.Changes{}), ErrLadderChanged)
		after, _, err = s.LoadLadder(ctx)
		expect(t, "the ladder without the bot", must(after, err), ladder.State{Versions: before.Versions[:1], Scores: after.Scores[:0], Playing: after.Playing[:0], LastPair: 6})
	})
}

func TestATransferCarriesTheLadder(t *testing.T) {
	path, url := newTransfer(t, "", "")
	source, stop := run(t, path)
	newLadder(t, source, 2)
	before, _, err := source.LoadLadder(t.Context())
	must(0, err)
	stop()
	must(Transfer(t.Context(), path, url))
	target, _ := run(t, url)
	after, _, err := target.LoadLadder(t.Context())
	expect(t, "the ladder", must(after, err), before)
}
