package runner

import (
	"context"
	"maps"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/internal/wait"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// guestList is the bots whose sockets on this server have asked for the ladder.
type guestList struct {
	arrived wait.Signal

	mu      sync.Mutex
	entries map[*ladder.Entrant]bool
}

// Enter puts a bot on the ladder until leave is called. Its refusals are [*protocol.Error].
func (r *Runner) Enter(bot protocol.Player, entry protocol.Ladder) (leave func(), err error) {
	boards := slices.DeleteFunc(slices.Clone(r.Boards), func(board rules.Variant) bool {
		return len(entry.Boards) > 0 && !slices.Contains(entry.Boards, board)
	})
	switch {
	case !bot.Bot:
		return nil, protocol.NotAllowed.Errorf("Only a bot can join the ladder.").WithHint(`Connect with the token of a player made with "bot": true.`)
	case len(r.Boards) == 0:
		return nil, protocol.NotAllowed.Errorf("This server has no ladder.")
	case len(boards) == 0:
		var names []string
		for _, board := range r.Boards {
			names = append(names, board.Name())
		}
		return nil, protocol.NotAllowed.Errorf("The bot plays none of the ladder's boards: %s.", strings.Join(names, ", "))
	}
	entrant := &ladder.Entrant{Player: bot, Version: entry.Version, Boards: boards, Since: time.Now()}
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	r.local.entries[entrant] = true
	r.local.arrived.Notify()
	return func() {
		r.local.mu.Lock()
		defer r.local.mu.Unlock()
		delete(r.local.entries, entrant)
	}, nil
}

// LocalGuests returns an entrant for each socket on this server that is on the ladder.
func (r *Runner) LocalGuests() (guests []ladder.Entrant) {
	r.local.mu.Lock()
	defer r.local.mu.Unlock()
	for entrant := range r.local.entries {
		guests = append(guests, *entrant)
	}
	return guests
}

// Guests returns the bots that are on the ladder through any server, each as its newest
// socket has it, by their ids. all is false if a server did not answer.
func (r *Runner) Guests(ctx context.Context) (guests map[string]ladder.Entrant, all bool) {
	remote, all := r.Cluster.RemoteLadderGuests(ctx)
	guests = map[string]ladder.Entrant{}
	for _, guest := range append(remote, r.LocalGuests()...) {
		if !guest.Since.Before(guests[guest.Player.ID].Since) {
			guests[guest.Player.ID] = guest
		}
	}
	return guests, all
}

func (r *Runner) guestsInOrder(ctx context.Context) []ladder.Entrant {
	guests, _ := r.Guests(ctx)
	return slices.SortedFunc(maps.Values(guests), func(a, b ladder.Entrant) int { return strings.Compare(a.Player.ID, b.Player.ID) })
}
