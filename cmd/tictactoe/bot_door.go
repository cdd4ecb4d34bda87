package main

import (
	"cmp"
	"context"
	"fmt"
	"log"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/cli/remote"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// idleGame is how long a game in which nothing happens keeps others out.
const idleGame = 2 * time.Minute

// door is a connection for bots.Play, which accepts everything. It turns away the
// games that the bot has no room for or cannot play, and logs how the others end.
type door struct {
	protocol.Conn
	server   remote.Address
	room     int
	canPlay  func(context.Context, rules.Variant) error
	log      *log.Logger
	admitted chan protocol.Event

	mu    sync.Mutex
	games map[string]time.Time // unfinished, and when each was last heard of
}

func newDoor(conn protocol.Conn, server remote.Address, room int, canPlay func(context.Context, rules.Variant) error, logger *log.Logger) *door {
	return &door{
		Conn: conn, server: server, room: room, canPlay: canPlay, log: logger,
		admitted: make(chan protocol.Event), games: map[string]time.Time{},
	}
}

// run feeds Receive until ctx ends or the connection fails.
func (d *door) run(ctx context.Context) error {
	var checking sync.WaitGroup
	defer checking.Wait()
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	for {
		event, err := d.Conn.Receive(ctx)
		if err != nil {
			return err
		}
		switch e := event.(type) {
		case *protocol.Welcome:
			d.log.Printf("connected to %s as %s", d.server.Server, cmp.Or(e.Player, &protocol.Player{}).Name)
		case *protocol.Turn:
			d.hearOf(e.Game)
		case *protocol.State:
			if !e.Status.Over() {
				d.hearOf(e.Game)
			} else if d.forget(e.Game) {
				d.log.Printf("%s: %s", d.server.GameURL(e.Game), resultOf(e))
			}
		case *protocol.Challenge:
			if e.Tournament == "" {
				d.consider(ctx, e, &checking)
				continue
			}
			d.hearOf(e.Game)
		}
		d.admit(ctx, event)
	}
}

// consider does not wait for an engine to start, since other games have clocks.
func (d *door) consider(ctx context.Context, challenge *protocol.Challenge, checking *sync.WaitGroup) {
	decline := func(reason error) {
		if d.Send(ctx, &protocol.Decline{Game: challenge.Game, What: protocol.ProposeChallenge}) == nil {
			d.log.Printf("%s: declined: %v", d.server.GameURL(challenge.Game), reason)
		}
	}
	if !d.hasRoomFor(challenge.Game) {
		decline(fmt.Errorf("already playing as many games as --concurrency %d allows", d.room))
		return
	}
	d.hearOf(challenge.Game)
	checking.Go(func() {
		if err := d.canPlay(ctx, challenge.Variant); err == nil {
			d.admit(ctx, challenge)
		} else if ctx.Err() == nil {
			decline(fmt.Errorf("the engine %w", err))
		}
	})
}

func (d *door) admit(ctx context.Context, event protocol.Event) {
	select {
	case d.admitted <- event:
	case <-ctx.Done():
	}
}

func (d *door) Receive(ctx context.Context) (protocol.Event, error) {
	select {
	case event := <-d.admitted:
		return event, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func (d *door) Send(ctx context.Context, command protocol.Command) error {
	switch c := command.(type) {
	case *protocol.Decline:
		if c.What == protocol.ProposeChallenge {
			d.forget(c.Game)
		}
	case *protocol.Accept:
		if c.What == protocol.ProposeRematch && !d.hasRoomFor(c.Game) {
			command = &protocol.Decline{Ref: c.Ref, Game: c.Game, What: c.What}
		}
	}
	return d.Conn.Send(ctx, command)
}

func (d *door) hasRoomFor(game string) bool {
	d.mu.Lock()
	defer d.mu.Unlock()
	others := 0
	for id, heard := range d.games {
		if id != game && time.Since(heard) < idleGame {
			others++
		}
	}
	return others < d.room
}

func (d *door) hearOf(game string) {
	d.mu.Lock()
	defer d.mu.Unlock()
	d.games[game] = time.Now()
}

func (d *door) forget(game string) (wasUnfinished bool) {
	d.mu.Lock()
	defer d.mu.Unlock()
	_, wasUnfinished = d.games[game]
	delete(d.games, game)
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
