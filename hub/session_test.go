package hub_test

import (
	"context"
	"errors"
	"log/slog"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/hub"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/room"
	"github.com/tictactoe/tictactoe/rules"
)

// heldStore holds up the loading of rematches until hold is closed.
type heldStore struct {
	*store.Store
	hold     chan struct{}
	conflict chan struct{} // each token fails one save
}

func (s heldStore) LoadGame(ctx context.Context, id string) (game.Game, error) {
	g, err := s.Store.LoadGame(ctx, id)
	if g.RematchOf != "" {
		<-s.hold
	}
	return g, err
}

func (s heldStore) SaveGames(ctx context.Context, changes ...game.Change) error {
	select {
	case <-s.conflict:
		return game.ErrConflict
	default:
		return s.Store.SaveGames(ctx, changes...)
	}
}

func (s heldStore) StartSaving(ctx context.Context, changes []game.Change, then func(error)) {
	go func() { then(s.SaveGames(ctx, changes...)) }()
}

type unobserved struct{}

func (unobserved) Moved(room.Move)       {}
func (unobserved) Ended(game.Game)       {}
func (unobserved) RoomsAwake(int)        {}
func (unobserved) Refused(protocol.Code) {}

type server struct {
	*hub.Hub
	t     *testing.T
	store heldStore
}

func serve(t *testing.T, limits hub.Limits, test func(server)) {
	faketime.Test(t, func(t *testing.T) {
		db := heldStore{must(store.Open(t.Context(), filepath.Join(t.TempDir(), "test.db"))), make(chan struct{}), make(chan struct{}, 1)}
		h := hub.New(hub.Config{Store: db, Node: hub.SingleNode{}, Limits: limits, Observer: unobserved{}, Log: slog.New(slog.DiscardHandler)})
		var running sync.WaitGroup
		t.Cleanup(func() {
			running.Wait()
			db.Close()
		})
		running.Go(func() { db.Run(t.Context()) })
		running.Go(func() { h.Run(t.Context()) })
		test(server{h, t, db})
	})
}

func (s server) connect(name string, bot bool) (protocol.Conn, protocol.Player) {
	player, _, err := s.store.CreatePlayer(s.t.Context(), name, bot)
	return bots.InProcess(must(s.Connect(s.t.Context(), new(must(player, err))))), player
}

// pair starts a game between two people.
func (s server) pair() (x, o protocol.Conn, id string) {
	x, _ = s.connect("North", false)
	o, _ = s.connect("South", false)
	id = until[*protocol.OK](s.t, x, &protocol.Create{Ref: "r"}).Game
	until[*protocol.OK](s.t, o, &protocol.Join{Ref: "r", Game: id})
	return x, o, id
}

func refusalOf(t *testing.T, conn protocol.Conn, command protocol.Command) protocol.Code {
	must(0, conn.Send(t.Context(), protocol.WithRef(command, "r")))
	for {
		switch event := must(conn.Receive(t.Context())).(type) {
		case *protocol.Error:
			return event.Code
		case *protocol.OK:
			return ""
		}
	}
}

func untilState(t *testing.T, conn protocol.Conn, wanted func(*protocol.State) bool) {
	for found := false; !found; {
		found = wanted(until[*protocol.State](t, conn, nil))
	}
}

func TestARoomDoesNotWaitForItsRematchsRoom(t *testing.T) {
	serve(t, hub.Limits{}, func(s server) {
		x, o, id := s.pair()
		until[*protocol.OK](s.t, x, &protocol.Resign{Ref: "r", Game: id})
		until[*protocol.OK](s.t, x, &protocol.Offer{Ref: "r", Game: id, Seq: 3, What: protocol.ProposeRematch})
		go func() {
			must(0, o.Send(s.t.Context(), &protocol.Accept{Ref: "r", Game: id, What: protocol.ProposeRematch}))
		}()
		untilState(s.t, x, func(state *protocol.State) bool { return state.Rematch != "" })

		late := bots.InProcess(must(s.Connect(s.t.Context(), nil)))
		rematch := until[*protocol.State](s.t, late, &protocol.Watch{Game: id}).Rematch
		close(s.store.hold)
		for _, conn := range []protocol.Conn{x, o} {
			untilState(s.t, conn, func(state *protocol.State) bool { return state.Game == rematch })
		}
		until[*protocol.OK](s.t, o, nil) // the answer comes after the rematch's state
	})
}

func TestFollowersOfARoomThatEndsEarlyAreBroughtToTheNext(t *testing.T) {
	serve(t, hub.Limits{}, func(s server) {
		x, o, id := s.pair()
		s.store.conflict <- struct{}{}
		if code := refusalOf(s.t, x, &protocol.Move{Game: id, Seq: 2}); code != protocol.Unavailable {
			s.t.Fatalf("the move got %q", code)
		}
		time.Sleep(time.Second)
		if turn := until[*protocol.Turn](s.t, x, &protocol.Move{Game: id, Seq: 2}); *turn != *until[*protocol.Turn](s.t, o, nil) {
			s.t.Errorf("the players were not both sent %+v", turn)
		}
	})
}

func TestASeekEndsWithUnseekOrWithItsSession(t *testing.T) {
	serve(t, hub.Limits{}, func(s server) {
		seek := func(name string) (protocol.Conn, string) {
			conn, _ := s.connect(name, false)
			return conn, until[*protocol.OK](s.t, conn, &protocol.Seek{Ref: "r"}).Game
		}
		first, _ := seek("First")
		until[*protocol.OK](s.t, first, &protocol.Unseek{Ref: "r"})
		second, unwanted := seek("Second")
		second.Close()
		third, closed := seek("Third")
		_, id := seek("Fourth")
		state := until[*protocol.State](s.t, third, nil)
		if unwanted+closed != "" || state.Game != id || !state.Rated || !state.Public {
			s.t.Errorf("the matches were %q, %q and %q; the third seeker got %+v", unwanted, closed, id, state)
		}
	})
}

func TestJoiningACompulsoryGameCountsAgainstNoLimit(t *testing.T) {
	serve(t, hub.Limits{CommandsPerSecond: 1, CommandBurst: 1, Unfinished: 1}, func(s server) {
		conn, bot := s.connect("mine", true)
		until[*protocol.OK](s.t, conn, &protocol.Create{Ref: "r"})
		_, other := s.connect("other", true)
		for _, test := range []struct {
			id     string
			policy game.Policy
			want   protocol.Code
		}{{"compulsory", game.Policy{Compulsory: true}, ""}, {"optional", game.Policy{}, protocol.Limited}} {
			seats := protocol.Sides[game.Seat]{X: game.Seat{Player: bot}, O: game.Seat{Player: other}}
			g := must(game.Start(game.Game{ID: test.id, Policy: test.policy, Seats: seats}, rules.Game{}.Variant(), nil, time.Now()))
			must(0, errors.Join(s.store.SaveGames(s.t.Context(), game.Change{Kind: game.Created, Game: g}), s.Begin(g)))
			challenge := until[*protocol.Challenge](s.t, conn, nil)
			if code := refusalOf(s.t, conn, &protocol.Join{Game: challenge.Game}); code != test.want {
				s.t.Errorf("joining the %s game got %q, want %q", challenge.Game, code, test.want)
			}
		}
	})
}

func TestAnExpiredGameIsEndedThoughNobodyAsksForIt(t *testing.T) {
	serve(t, hub.Limits{}, func(s server) {
		_, player := s.connect("North", false)
		seats := protocol.Sides[game.Seat]{X: game.Seat{Player: player, Taken: true}}
		g := must(game.Start(game.Game{ID: "old", Seats: seats}, rules.Game{}.Variant(), nil, time.Now().Add(-24*time.Hour+time.Second)))
		must(0, s.store.SaveGames(s.t.Context(), game.Change{Kind: game.Created, Game: g}))
		time.Sleep(time.Minute + time.Second)
		if reason := must(s.store.LoadGame(s.t.Context(), "old")).Reason; reason != protocol.ReasonExpired {
			s.t.Errorf("it ended for the reason %q", reason)
		}
	})
}
