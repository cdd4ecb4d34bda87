package powercut

import (
	"fmt"
	"math/rand/v2"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
)

const (
	tableCount = 24

	// The first few tables leave their games after leavingStep, so that those lie untouched through all the rest.
	leavers     = 4
	leavingStep = 200

	// lateStep comes after enough commits that the store must have reused its space.
	lateStep = 5200

	syncTime = 100 * time.Microsecond
	stepTime = 5 * time.Millisecond
)

// crowd plays on one database, through any number of starts.
type crowd struct {
	random      *rand.Rand
	synchronous synchronous
	tables      []*table
}

// play records a whole server in fake time, from its start to its stop. In most steps
// one table acts, and in some many do, whose changes share commits.
func (c *crowd) play(t *testing.T, start world, steps int) *recorder {
	r := record(start)
	defer r.stop()
	r.synchronous, r.syncTime = c.synchronous, syncTime
	testbed.InFakeTime(t, func(t *testing.T, server *testbed.Embedded) {
		c.seat(t, server.Site, r)
		for step := range steps {
			c.step(r, step)
		}
		r.enter(idling)
		time.Sleep(3 * time.Second)
		c.tables[0].act(c.random) // so that the phase has a write, whatever the store does when idle
		time.Sleep(stepTime)
		for step := range 20 {
			c.step(r, step)
		}
		r.enter(stopping)
	}, func(config *app.Config) { config.Database, config.Limits = r.database(), app.Limits{} })
	r.checkComplete(t)
	return r
}

func (c *crowd) seat(t *testing.T, site *testbed.Site, r *recorder) {
	for len(c.tables) < tableCount {
		at := &table{number: len(c.tables)}
		for i := range at.people {
			at.people[i] = site.Person(fmt.Sprint("Player ", at.number, " ", i))
			r.told(issued{at.people[i].Player.ID, at.people[i].Token})
		}
		c.tables = append(c.tables, at)
	}
	for _, at := range c.tables {
		at.connect(t, site, r)
	}
	time.Sleep(stepTime)
}

func (c *crowd) step(r *recorder, step int) {
	tables, acting := c.tables, 1
	if step > leavingStep {
		tables = tables[leavers:]
	}
	if step < 5 || c.random.IntN(40) == 0 {
		acting = len(tables)
	}
	r.enter(playing)
	if step > lateStep {
		r.enter(late)
	}
	for _, i := range c.random.Perm(len(tables))[:acting] {
		rates := tables[i].act(c.random)
		if rates {
			r.enter(rating)
		}
	}
	time.Sleep(stepTime)
}
