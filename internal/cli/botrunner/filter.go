package botrunner

import (
	"cmp"
	"context"
	"fmt"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// idleTimeout is how long a game with no events counts towards the concurrency.
const idleTimeout = 2 * time.Minute

// challengeFilter wraps the connection of bots.Play, which accepts everything. It declines the
// games that the bot has no room for or cannot play, and logs how the others end.
type challengeFilter struct {
	protocol.Conn
	Runner
	canPlay  variantCheck
	admitted chan protocol.Event

	mu    sync.Mutex
	games map[string]time.Time // unfinished, and the time of the last event in each
}

// variantCheck gets the bot ready for one more of several games at once, or returns an
// error if it cannot play the variant.
type variantCheck func(ctx context.Context, variant rules.Variant, games int) error

func newChallengeFilter(conn protocol.Conn, runner Runner, canPlay variantCheck) *challengeFilter {
	return &challengeFilter{Conn: conn, Runner: runner, canPlay: canPlay, admitted: make(chan protocol.Event), games: map[string]time.Time{}}
}

// run feeds Receive until ctx ends or the connection fails.
func (f *challengeFilter) run(ctx context.Context) error {
	var checking sync.WaitGroup
	defer checking.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		event, err := f.Conn.Receive(ctx)
		if err != nil {
			return err
		}
		switch e := event.(type) {
		case *protocol.Welcome:
			f.Log.Printf("connected to %s as %s", f.Server.Server, cmp.Or(e.Player, &protocol.Player{}).Name)
		case *protocol.Turn:
			f.touch(e.Game)
		case *protocol.State:
			f.track(e)
		case *protocol.Challenge:
			f.consider(ctx, e, &checking)
			continue
		}
		f.admit(ctx, event)
	}
}

// track records activity in a game, or logs its result once.
func (f *challengeFilter) track(state *protocol.State) {
	if !state.Status.Over() {
		f.touch(state.Game)
		return
	}
	wasUnfinished := f.forget(state.Game)
	if wasUnfinished {
		f.Log.Printf("%s: %s", f.Server.GameURL(state.Game), resultOf(state))
	}
}

// consider admits or declines a challenge. It checks the engine in the background,
// since other games have clocks running. A tournament's is always admitted.
func (f *challengeFilter) consider(ctx context.Context, challenge *protocol.Challenge, checking *sync.WaitGroup) {
	decline := func(reason error) {
		if err := f.Send(ctx, &protocol.Decline{Game: challenge.Game, What: protocol.ProposeChallenge}); err == nil {
			f.Log.Printf("%s: declined: %v", f.Server.GameURL(challenge.Game), reason)
		}
	}
	compulsory := challenge.Tournament != ""
	if !compulsory && !f.hasRoomFor(challenge.Game) {
		decline(fmt.Errorf("already playing as many games as --concurrency %d allows", f.Concurrency))
		return
	}
	f.touch(challenge.Game)
	games := f.gamesBesides(challenge.Game) + 1
	checking.Go(func() {
		err := f.canPlay(ctx, challenge.Variant, games)
		if err == nil || compulsory {
			f.admit(ctx, challenge)
		} else if ctx.Err() == nil {
			decline(fmt.Errorf("the engine %w", err))
		}
	})
}

func (f *challengeFilter) admit(ctx context.Context, event protocol.Event) {
	select {
	case f.admitted <- event:
	case <-ctx.Done():
	}
}

func (f *challengeFilter) Receive(ctx context.Context) (protocol.Event, error) {
	select {
	case event := <-f.admitted:
		return event, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (f *challengeFilter) Send(ctx context.Context, command protocol.Command) error {
	switch c := command.(type) {
	case *protocol.Decline:
		if c.What == protocol.ProposeChallenge {
			f.forget(c.Game)
		}
	case *protocol.Accept:
		if c.What == protocol.ProposeRematch && !f.hasRoomFor(c.Game) {
			command = &protocol.Decline{Ref: c.Ref, Game: c.Game, What: c.What}
		}
	}
	return f.Conn.Send(ctx, command)
}

func (f *challengeFilter) hasRoomFor(game string) bool {
	return f.gamesBesides(game) < f.Concurrency
}

func (f *challengeFilter) gamesBesides(game string) int {
	f.mu.Lock()
	defer f.mu.Unlock()
	others := 0
	for id, lastEvent := range f.games {
		if id != game && time.Since(lastEvent) < idleTimeout {
			others++
		}
	}
	return others
}

func (f *challengeFilter) touch(game string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.games[game] = time.Now()
}

func (f *challengeFilter) forget(game string) (wasUnfinished bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	_, wasUnfinished = f.games[game]
	delete(f.games, game)
	return wasUnfinished
}

func resultOf(state *protocol.State) string {
	name := func(side rules.Mark) string {
		return cmp.Or(state.Players.Of(side), &protocol.Player{Name: "nobody"}).Name
	}
	why := string(state.Reason)
	if state.Detail != "" {
		why += ", " + state.Detail
	}
	switch state.Status {
	case protocol.Win:
		return fmt.Sprintf("%s beat %s (%s)", name(state.Winner), name(state.Winner.Other()), why)
	case protocol.Tie:
		return fmt.Sprintf("%s tied with %s (%s)", name(rules.X), name(rules.O), why)
	default:
		return fmt.Sprintf("no result (%s)", why)
	}
}
