package analysis

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// analyser searches the positions of one game within its budget.
type analyser struct {
	Config
	state     *protocol.State
	positions []*position // the empty board, and then after each move
	checks    int
}

// survey takes a first look at every position.
func (a *analyser) survey(ctx context.Context) error {
	empty, err := rules.New(a.state.Variant)
	if err != nil {
		return err
	}
	a.positions = []*position{{game: empty, mover: rules.X}}
	for i, move := range a.state.Moves {
		next, err := a.positions[i].after(move)
		if err != nil {
			return err
		}
		a.positions = append(a.positions, next)
	}
	perTurn := max(10, (len(a.positions)+1)/2)
	for some := range slices.Chunk(a.positions, perTurn) {
		if err := a.search(ctx, a.CheckNodes/perTurn, some...); err != nil {
			return err
		}
	}
	return nil
}

// check searches a position deeply, unless it is settled or the checks have run out.
func (a *analyser) check(ctx context.Context, p *position) error {
	if p.settled() || a.checks == maxChecks {
		return nil
	}
	a.checks++
	p.checked = true
	return a.search(ctx, a.CheckNodes, p)
}

func (a *analyser) checkAfterBestMove(ctx context.Context, p *position) (*position, error) {
	next, err := p.after(p.Move)
	if err != nil {
		return nil, err
	}
	return next, a.check(ctx, next)
}

func (a *analyser) search(ctx context.Context, nodes int, positions ...*position) (err error) {
	refusal := a.WithCore(func() {
		for _, p := range positions {
			err = cmp.Or(err, p.search(ctx, nodes))
		}
	})
	a.spreadProofs()
	return cmp.Or(refusal, err, ctx.Err()) // a search that was cut short must not be kept
}

// spreadProofs notes that the move into a lost position wins.
func (a *analyser) spreadProofs() {
	for i, move := range a.state.Moves {
		if before := a.positions[i]; !before.proved() && a.positions[i+1].Value == bots.Loss {
			before.Solution = bots.Solution{Value: bots.Win, Move: move}
		}
	}
}

func (a *analyser) standings() (all []Standing) {
	for i, p := range a.positions {
		if i > 0 && a.positions[i-1].Value == bots.Loss { // no move changes that
			p = a.positions[i-1]
		}
		all = append(all, p.standing())
	}
	return all
}
