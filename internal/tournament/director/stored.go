package director

import (
	"context"
	"io"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
)

// The numbers of games that are read at a time.
const (
	resumePage = 256
	exportPage = 64 // held in memory for as long as the client takes to read them
)

// Export writes one of [tournament.Exports], a page of games at a time.
func (d *Director) Export(ctx context.Context, w io.Writer, report tournament.Report, name string) error {
	return report.Export(w, name, func(write func(game.Game) error) error {
		for from, more := 1, true; more; {
			page, err := d.Store.GamesBySlot(ctx, report.ID, from, exportPage)
			if err != nil {
				return err
			}
			for _, g := range page {
				from = g.Slot.Number + 1
				if !g.Status.Over() {
					continue
				}
				if err := write(g); err != nil {
					return err
				}
			}
			more = len(page) == exportPage
		}
		return nil
	})
}

// storedGames reads the games that a tournament had before this run, a page at a
// time. It is always ahead of the slots being played, so it never sees their games.
type storedGames struct {
	store      Store
	tournament string
	page       []game.Game
	lastPage   bool
}

// takeStored is like take, but tries until it succeeds. It reports false if ctx ends first.
func (r *run) takeStored(ctx context.Context, s tournament.Slot) (g game.Game, read bool) {
	read = r.retry(ctx, func() (err error) {
		g, err = r.stored.take(ctx, s.Number)
		return err
	})
	return g, read
}

// take returns a slot's game, or the zero Game. Slots are asked for in order.
func (s *storedGames) take(ctx context.Context, number int) (g game.Game, err error) {
	if len(s.page) == 0 && !s.lastPage {
		s.page, err = s.store.GamesBySlot(ctx, s.tournament, number, resumePage)
		if err != nil {
			return g, err
		}
		s.lastPage = len(s.page) < resumePage
	}
	if len(s.page) > 0 && s.page[0].Slot.Number == number {
		g, s.page = s.page[0], s.page[1:]
	}
	return g, nil
}

func (s *storedGames) exhausted() bool {
	return s.lastPage && len(s.page) == 0
}
