package backend

import (
	"context"
	"math"
	"time"

	"github.com/tictactoe/tictactoe/internal/rating"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// seeksMaxAge is how long the list is kept, since it costs a read for each seeker.
const seeksMaxAge = time.Second

// SeekList is the body of GET /v1/seeks.
type SeekList struct {
	Seeks []Seek `json:"seeks"`
}

// Seek is what anyone may know of a player who waits for an opponent.
type Seek struct {
	Player protocol.Player `json:"player"`
	rules.Variant
	Clock       protocol.Clock `json:"clock,omitzero"`
	Swap        bool           `json:"swap,omitempty"`
	Rating      int            `json:"rating"`
	Provisional bool           `json:"provisional"`
}

// Size implements [share.Value].
func (l SeekList) Size() int { return 256 * len(l.Seeks) }

// Seeks returns who is looking for a game. It may wait for other nodes. The caller must
// not change the list.
func (b *Backend) Seeks(ctx context.Context) (SeekList, error) {
	return b.seeks.Get(ctx, share.Key{MaxAge: seeksMaxAge}, func() (SeekList, error) {
		list := SeekList{Seeks: []Seek{}}
		for _, seek := range b.Hub.OpenSeeks(ctx) {
			list.Seeks = append(list.Seeks, Seek{
				Player: seek.Player, Variant: seek.Terms.Variant, Clock: seek.Terms.Clock, Swap: seek.Terms.Swap,
				Rating: int(math.Round(seek.Rating)), Provisional: rating.Rating{Deviation: seek.Deviation}.Provisional(),
			})
		}
		return list, ctx.Err() // a list that was cut short must not be kept
	})
}
