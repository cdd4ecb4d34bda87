package backend

import (
	"cmp"
	"context"
	"math"
	"slices"

	"github.com/tictactoe/tictactoe/internal/ladder"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

// Ladder is the ratings on one of its boards, and the body of GET /v1/ladder.
type Ladder struct {
	rules.Variant
	Boards  []rules.Variant          `json:"boards"`
	Anchor  webclient.LadderAnchor   `json:"anchor"`
	Ratings []webclient.LadderRating `json:"ratings"`
}

// Ladder reads every version on a board, the highest first and the unrated last. The caller
// should hold a builder's slot, and so ask for the guests before, since other nodes may be slow.
func (b *Backend) Ladder(ctx context.Context, board rules.Variant, guests map[string]ladder.Entrant) (Ladder, error) {
	versions, err := b.Store.LadderVersions(ctx, board)
	l := Ladder{board, append([]rules.Variant{}, b.Runner.Boards...), webclient.LadderAnchor{Name: ladder.Anchor, Rating: ladder.AnchorRating}, []webclient.LadderRating{}}
	latest := map[string]ladder.Version{}
	for _, v := range versions {
		if !v.EnteredAt.Before(latest[v.Player.ID].EnteredAt) {
			latest[v.Player.ID] = v
		}
	}
	for _, v := range versions {
		guest := guests[v.Player.ID]
		rating := ladderRating(v)
		rating.Latest, rating.Connected = latest[v.Player.ID].Number == v.Number, guest.Version == v.Name && slices.Contains(guest.Boards, board)
		l.Ratings = append(l.Ratings, rating)
	}
	unrated := new(math.MinInt)
	slices.SortStableFunc(l.Ratings, func(a, b webclient.LadderRating) int {
		return cmp.Compare(*cmp.Or(b.Rating, unrated), *cmp.Or(a.Rating, unrated))
	})
	return l, err
}

func ladderRating(v ladder.Version) webclient.LadderRating {
	r := webclient.LadderRating{
		Number: v.Number, Player: v.Player, Version: v.Name, House: v.House, Provisional: true, History: []webclient.LadderMoment{},
		Games: v.Games(), Wins: v.Wins, Draws: v.Draws, Losses: v.Losses, Forfeits: v.Forfeits, LastForfeit: v.LastForfeit,
	}
	if e := v.Estimate; e != nil {
		r.Rating, r.Error, r.Deviation, r.Provisional = &e.Rating, &e.Error, new(e.Deviation()), e.Provisional()
	}
	for _, moment := range v.HistoryToNow() {
		r.History = append(r.History, webclient.LadderMoment(moment))
	}
	return r
}
