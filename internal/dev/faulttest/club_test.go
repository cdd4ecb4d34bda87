package faulttest

import (
	"context"
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"net/http"
	"slices"
	"strings"
	"sync/atomic"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
)

// membersPerClub makes six entrants, with a house bot.
const membersPerClub = 5

// clubPlans are the settings of each club's tournaments, and how many games one must have, if that is fixed.
var clubPlans = []clubPlan{
	{`"format":"arena","durationMs":3000,"width":6,"height":6,"lineLength":5,"rule":"exact"`, 0},
	{`"format":"swiss","rounds":2`, 12},
	{`"format":"knockout","width":4,"height":4,"lineLength":3`, 0},
}

type clubPlan struct {
	settings string
	games    int
}

// club is a few clients who play one open tournament after another.
type club struct {
	*crowd
	clubPlan
	members []testbed.Identity // the first is the organiser
	random  *rand.Rand

	finished []string // may be read once done is true
	done     atomic.Bool
	results  atomic.Int64 // in its latest tournament
}

// run returns when the crowd is closing and the last tournament has finished, or when ctx ends.
func (c *club) run(ctx context.Context) {
	defer c.done.Store(true)
	for maker := c.members[0]; !c.closing.Load(); {
		body := fmt.Sprintf(`{"open":true,"key":"%d","entrants":["random"],"thinkMs":10,%s}`, len(c.finished), c.settings)
		report, ok := c.ask(ctx, maker, http.MethodPost, "", body)
		path := "/" + report.ID
		for i := 0; ok && i < len(c.members); i++ {
			report, ok = c.ask(ctx, c.members[i], http.MethodPost, path+"/join", "")
		}
		if ok {
			report, ok = c.ask(ctx, maker, http.MethodPost, path+"/start", "")
		}
		for ok && report.Status != tournament.Finished {
			time.Sleep(100 * time.Millisecond)
			report, ok = c.ask(ctx, maker, http.MethodGet, path, "")
			c.results.Store(int64(report.Games))
		}
		if !ok {
			return
		}
		c.finished = append(c.finished, report.ID)
		c.ledger.note(tournaments)
	}
}

// ask repeats a request to /v1/tournaments for as long as a fault keeps it from an answer.
func (c *club) ask(ctx context.Context, by testbed.Identity, method, path, body string) (report tournament.Report, ok bool) {
	for again := true; again; again = wait.Sleep(ctx, 100*time.Millisecond) {
		request, err := http.NewRequestWithContext(ctx, method, pick(c.random, c.urls)+"/v1/tournaments"+path, strings.NewReader(body))
		if err != nil {
			panic(err)
		}
		request.Header.Set("Authorization", "Bearer "+by.Token)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			continue
		}
		var answer json.RawMessage
		err = json.NewDecoder(response.Body).Decode(&answer)
		response.Body.Close()
		if err != nil || response.StatusCode == http.StatusServiceUnavailable || response.StatusCode == http.StatusTooManyRequests {
			continue
		}
		ok = response.StatusCode < 300 && json.Unmarshal(answer, &report) == nil
		if !ok {
			c.ledger.report(unexpected, "%s /v1/tournaments%s gave %s %s", method, path, response.Status, answer)
		}
		return report, ok
	}
	return report, false
}

// audit checks that each tournament has all its entrants, and counts just the results that were seen, each once.
func (c *club) audit(site *testbed.Site) {
	for _, id := range c.finished {
		report := site.Tournament(id)
		games := site.TournamentGames(report)
		if report.Status != tournament.Finished || len(report.Standings) != len(c.members)+1 || c.games > 0 && len(games) != c.games {
			c.ledger.report(miscounted, "tournament %s is %s, with %d entrants and %d games", id, report.Status, len(report.Standings), len(games))
		}
		for game, seen := range c.ledger.games {
			last := seen.last()
			counted := slices.ContainsFunc(games, func(g testbed.ExportedGame) bool {
				return g.Game == game && g.Reason == string(last.Reason) && slices.Equal(g.Moves, last.Moves)
			})
			if last.Tournament == id && last.Status != protocol.Aborted && !counted {
				c.ledger.report(miscounted, "tournament %s lacks game %s, which is %+v", id, game, last)
			}
		}
	}
}
