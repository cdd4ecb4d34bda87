package backend

import (
	"context"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// tournamentLag is how far the games shown with a tournament may be behind. Its
// report never is.
const tournamentLag = 500 * time.Millisecond

// Revision says whether what was built from a tournament is still current.
type Revision store.TournamentRevision

// Size implements [share.Value].
func (r Revision) Size() int { return len(r.Maker) }

// Key returns the key of a value that is built again when the tournament changes.
func (r Revision) Key(name string) share.Key {
	return share.Key{Name: name, Version: r.Number, MaxAge: tournamentLag}
}

// Revision asks the store, so that it sees other nodes' and the operator's changes.
func (b *Backend) Revision(ctx context.Context, id string) (Revision, error) {
	return b.revisions.Get(ctx, share.Key{Name: id}, func() (Revision, error) {
		found, err := b.Store.TournamentRevision(ctx, id)
		return Revision(found), tournament.ToRefusal(err)
	})
}
