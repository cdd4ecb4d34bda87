package faulttest

import (
	"context"
	"fmt"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/clustertest"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// slowPlayer plays the first free cell after a moment, so that a crash finds games in play.
type slowPlayer struct{}

func (slowPlayer) Move(ctx context.Context, position bots.Position) (rules.Cell, error) {
	wait.Sleep(ctx, 50*time.Millisecond)
	return position.Game.LegalMoves()[0], nil
}

// crashOpenTournaments plays an arena and a Swiss, which are started on one server and
// played by people on others, and crashes once both have results.
func crashOpenTournaments(t *testing.T, startOn *testbed.Site, playOn []*testbed.Site, crash func()) {
	site, maker := playOn[0], playOn[0].Person("Maker")
	ctx, stop := context.WithCancel(t.Context())
	var people sync.WaitGroup
	defer people.Wait()
	defer stop()
	var ids []string
	for _, format := range []string{`"arena","durationMs":12000`, `"swiss","rounds":3`} {
		id := site.StartTournament(maker, `"open":true,"format":`+format).ID
		ids = append(ids, id)
		for i := range 6 {
			own := playOn[i%len(playOn)]
			person := own.Person(fmt.Sprint("P", i))
			own.AskTournament(person, id, "join", "")
			conn, err := protocol.Dial(ctx, own.URL, protocol.DialOptions{Token: person.Token})
			if err != nil {
				t.Fatal(err)
			}
			people.Go(func() {
				defer conn.Close()
				_ = bots.Play(ctx, conn, slowPlayer{})
			})
		}
	}
	for _, id := range ids {
		startOn.AskTournament(maker, id, "start", "")
	}
	testbed.Eventually(t, "both have results", func() bool { return site.Tournament(ids[0]).Games > 0 && site.Tournament(ids[1]).Games > 0 })
	before := site.Tournament(ids[0]).Games
	crash()

	for _, id := range ids {
		testbed.Eventually(t, "it has finished", func() bool { return site.Tournament(id).Status == tournament.Finished })
		report := site.Tournament(id)
		games := site.TournamentGames(report)
		for _, g := range games {
			if g.Reason != string(protocol.ReasonLine) {
				t.Errorf("in the %s, game %d was not played out: %+v", report.Settings.Format, g.Number, g)
			}
		}
		if arena := report.Settings.Format == tournament.Arena; arena && len(games) <= before+3 || !arena && len(games) != 18 {
			t.Errorf("the %s has %d games", report.Settings.Format, len(games))
		}
	}
}

func TestOpenTournamentsSurviveAKill(t *testing.T) {
	t.Parallel()
	server := testbed.Start(t)
	site := testbed.Visit(t, server.URL)
	crashOpenTournaments(t, site, []*testbed.Site{site}, func() {
		server.Kill()
		server.Restart()
	})
}

func TestOpenTournamentsSurviveTheDeathOfTheirNode(t *testing.T) {
	t.Parallel()
	nodes := clustertest.Start(t, 3).Nodes
	crashOpenTournaments(t, nodes[0].Site, []*testbed.Site{nodes[1].Site, nodes[2].Site}, nodes[0].Kill)
}
