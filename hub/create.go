package hub

import (
	"cmp"
	"context"
	"errors"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// create saves a new game, or finds the one with the same key, and follows it.
func create(ctx context.Context, s *Session, command *protocol.Create) (id string, err error) {
	s.user.seating.Lock()
	defer s.user.seating.Unlock()

	g, err := game.Game{}, game.ErrNotFound
	if command.Key != "" {
		g, err = s.hub.config.Store.GameByKey(ctx, s.Player().ID, command.Key)
	}
	if errors.Is(err, game.ErrNotFound) {
		g, err = saveNew(ctx, s, command)
	} else if err == nil {
		err = s.games.checkLimit(g.ID)
	}
	if err != nil {
		return "", err
	}
	if err := s.games.forward(g.ID, &protocol.Watch{Game: g.ID}); err != nil {
		return "", err
	}
	s.hub.challengeBots(g)
	return g.ID, nil
}

// saveNew saves a game if the limits leave room for it.
func saveNew(ctx context.Context, s *Session, command *protocol.Create) (game.Game, error) {
	g, err := draftGame(ctx, s, command)
	if err != nil {
		return g, err
	}
	if err := cmp.Or(s.games.checkLimit(g.ID), s.checkMayStart(ctx)); err != nil {
		return g, err
	}
	if s.limits.BetweenHouse > 0 && g.Seats.X.House && g.Seats.O.House {
		s.hub.houseSeating.Lock()
		defer s.hub.houseSeating.Unlock()
		running, err := s.hub.config.Store.HouseGames(ctx)
		if err != nil {
			return g, err
		}
		if reached(len(running), s.limits.BetweenHouse) {
			return g, &protocol.Error{
				Code:    protocol.Limited,
				Message: "The house bots are playing as many games as they can. Watch one of those, or try again soon.",
				RetryMs: 5000,
			}
		}
	}
	s.user.creating.Reserve()
	return g, s.hub.config.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
}

func draftGame(ctx context.Context, s *Session, command *protocol.Create) (game.Game, error) {
	names := cmp.Or(command.Names, &protocol.Sides[string]{})
	x, err := seatFor(ctx, s, command.X, names.X)
	if err != nil {
		return game.Game{}, err
	}
	o, err := seatFor(ctx, s, command.O, names.O)
	if err != nil {
		return game.Game{}, err
	}
	for _, seat := range []game.Seat{x, o} {
		if command.Swap && seat.Player.Bot && !seat.House && seat.Player.ID != s.Player().ID {
			return game.Game{}, protocol.NotAllowed.Errorf("The bot %s has not asked for the swap rule, so it can be challenged only without it.", seat.Player.Name)
		}
	}
	seats := protocol.Sides[game.Seat]{X: x, O: o}
	if command.RandomSides {
		seats = randomSides(x, o)
	}
	return game.Start(game.Game{
		ID:       uuid.NewString(),
		Creator:  s.Player().ID,
		Key:      command.Key,
		Seats:    seats,
		Policy:   game.Policy{Public: command.Public, Swap: command.Swap, Pace: time.Duration(*command.PaceMs) * time.Millisecond},
		Clock:    clockOf(command.Clock),
		MoveTime: time.Duration(command.MoveMs) * time.Millisecond,
	}, command.Variant, command.Opening, time.Now())
}

func seatFor(ctx context.Context, s *Session, wanted protocol.Seat, label string) (game.Seat, error) {
	name, bot := wanted.Bot()
	switch {
	case wanted == protocol.Me:
		return game.Seat{Player: s.Player(), Taken: true, Label: label}, nil
	case !bot:
		return game.Seat{}, nil
	}
	for _, house := range s.hub.config.HouseBots {
		if house.Player.Name == name {
			return game.Seat{Player: house.Player, House: true}, nil
		}
	}
	connected, all := s.hub.ConnectedBots(ctx)
	if i := slices.IndexFunc(connected, func(p protocol.Player) bool { return p.Name == name }); i >= 0 {
		return game.Seat{Player: connected[i]}, nil
	}
	if !all {
		return game.Seat{}, game.Unavailable()
	}
	return game.Seat{}, protocol.NotFound.Errorf("No bot named %.40q is connected. Choose another.", name).
		WithHint("GET /v1/bots lists those that are connected.")
}

func clockOf(wanted *protocol.Clock) protocol.Clock {
	if wanted == nil {
		return protocol.Clock{}
	}
	return *wanted
}

func randomSides(a, b game.Seat) protocol.Sides[game.Seat] {
	if rand.IntN(2) == 0 {
		a, b = b, a
	}
	return protocol.Sides[game.Seat]{X: a, O: b}
}
