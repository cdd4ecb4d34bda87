package hub

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/tictactoe/tictactoe/hub/internal/match"
	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
)

// matchPolicy is that of a game between strangers, who do not wait for each other.
var matchPolicy = game.Policy{Public: true, Rated: true, Claimable: true, FirstMoveTime: 30 * time.Second}

// Reservation keeps a seeker from any other match. It lasts until Confirm reports false,
// or until Release, Complete or Abandon is called.
type Reservation struct {
	entry *match.Entry[*Session]
}

// Reserve reserves the eligible seeker on this server who is nearest in rating to a seek.
// It reports false if nobody is near enough. eligible must not wait.
func (h *Hub) Reserve(near Seek, eligible func(Seek) bool) (Reservation, bool) {
	request := reserveSeek{near, eligible, make(chan *match.Entry[*Session], 1)}
	running := h.matches.send(request)
	if !running {
		return Reservation{}, false
	}
	entry := <-request.reply
	return Reservation{entry}, entry != nil
}

// startMatch ends two reservations. It returns "" if either player is busy.
func startMatch(ctx context.Context, one, other Reservation) (id string, err error) {
	free := one.Confirm(ctx)
	if !free {
		other.Release()
		return "", nil
	}
	free = other.Confirm(ctx)
	if !free {
		one.Release()
		return "", nil
	}
	id, err = one.SaveGame(ctx, other.Seek().Player)
	if err != nil {
		one.end(match.Matched)
		other.Abandon()
		return "", err
	}
	other.Complete(id)
	one.Complete(id)
	return id, nil
}

// Seek returns the seek that is reserved, with its player's current name.
func (r Reservation) Seek() Seek {
	seek := r.entry.Seek
	seek.Player = r.entry.Seeker.Player()
	return seek
}

// Confirm reports whether the player is free to play.
func (r Reservation) Confirm(ctx context.Context) (free bool) {
	busy := r.entry.Seeker.hub.occupied(ctx, r.entry.Player, r.entry.Since)
	if busy {
		r.end(match.Busy)
	}
	return !busy
}

// SaveGame saves a match against an opponent, and returns its id.
func (r Reservation) SaveGame(ctx context.Context, opponent protocol.Player) (id string, err error) {
	seek, policy := r.Seek(), matchPolicy
	policy.Swap = seek.Terms.Swap
	g, err := game.Start(game.Game{
		ID:      uuid.NewString(),
		Seats:   randomSides(game.Seat{Player: seek.Player, Taken: true}, game.Seat{Player: opponent, Taken: true}),
		Policy:  policy,
		Matched: true,
		Clock:   seek.Terms.Clock,
	}, seek.Terms.Variant, nil, time.Now())
	if err != nil {
		return "", err
	}
	return g.ID, r.entry.Seeker.hub.config.Store.SaveGames(ctx, game.Change{Kind: game.Created, Game: g})
}

// Release lets the seek wait on.
func (r Reservation) Release() {
	r.end(match.Unmatched)
}

// Complete ends the session's seeks, and has it follow its match.
func (r Reservation) Complete(id string) {
	r.end(match.Matched)
	r.entry.Seeker.user.creating.Reserve()
	r.entry.Seeker.games.subscribe(id)
}

// Abandon is for a match that may or may not have been saved. It ends the session, and
// the welcome of the client's next one tells which.
func (r Reservation) Abandon() {
	r.entry.Seeker.outbox.Close()
	r.end(match.Matched)
}

func (r Reservation) end(outcome match.Outcome) {
	r.entry.Seeker.hub.matches.send(releaseSeek{r.entry, outcome})
}
