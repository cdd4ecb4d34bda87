package store

import (
	"database/sql"
	"fmt"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestPruningGoesByAGamesEndAndInBatches(t *testing.T) {
	s, _ := run(t, newPath(t))
	var games []game.Game
	for i := range 2*pruneBatch + 2 {
		g := newGame(fmt.Sprint(i))
		g.Status, g.ChangedAt = protocol.Aborted, time.UnixMilli(int64(2000+i))
		games = append(games, g)
	}
	must(0, saveGames(t.Context(), s, games...))
	last := games[len(games)-1]

	var batches []int
	must(0, s.Prune(t.Context(), last.ChangedAt, func(games []string) { batches = append(batches, len(games)) }))
	left := must(s.ids(t.Context(), `SELECT id FROM games`))
	if !slices.Equal(batches, []int{pruneBatch, pruneBatch, 1}) || !slices.Equal(left, []string{last.ID}) {
		t.Errorf("batches of %v left %v", batches, left)
	}
}

func TestPruningAndPollingReadIndexes(t *testing.T) {
	s, _ := run(t, newPath(t))
	for text, index := range map[string]string{
		findOldGames: "games_prunable", findOldTournaments: "games_by_tournament", findGamesOfTournament: "games_by_tournament",
		findChanged: "players_moderated", findSettled: "players_moderated", findUnwanted: "tournaments_running",
		findLastFinished: "games_by_o", countGames: "games_by_o",
	} {
		plan := strings.Join(must(query(t.Context(), s, func(rows *sql.Rows) (step string, err error) {
			err = rows.Scan(new(int), new(int), new(int), &step)
			return step, err
		}, "EXPLAIN QUERY PLAN "+text, 1, 1)), "\n")
		if !strings.Contains(plan, index) || strings.Contains(plan, "SCAN games") {
			t.Errorf("%s\nis run as\n%s", text, plan)
		}
	}
}
