package prover

import (
	"cmp"
	"context"
	"slices"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// These were chosen by the size of the proofs that they give.
const (
	repliesTried  = 10
	defenceGrowth = 3
)

// defender searches for a defence. Mine is always the defender's.
type defender struct {
	counter
	board   *grid.Board
	pairer  *pairer
	threats bool // whether the defender may use threats of its own

	defence proof.Defence
	plans   map[bitboard.Set][]int32 // by the defender's marks
	lost    map[grid.Position]bool   // with the defender to move, as far as was tried
}

// Tie returns a defence, or nil if it finds none before ctx ends. Without
// threats it only blocks, and then serves smaller boards and longer lines too.
func Tie(ctx context.Context, v rules.Variant, threats bool) (*proof.Defence, int) {
	board := grid.Of(v)
	d := &defender{
		counter: counter{ctx: ctx}, board: board, pairer: newPairer(board), threats: threats,
		defence: proof.Defence{Variant: v}, plans: map[bitboard.Set][]int32{}, lost: map[grid.Position]bool{},
	}
	root, clashes := d.pair(grid.Position{}, bitboard.Set{})
	if clashes > 0 {
		var found bool
		root, found = d.plan(grid.Position{}, board.Symmetries)
		if !found {
			return nil, d.positions
		}
	}
	kept := &proof.Defence{Variant: v}
	d.copyPlan(root, kept, map[int32]int32{proof.Won: proof.Won})
	return kept, d.positions
}

// plan finds options until one answers each attack, the strongest attacks first.
// An option answers every attack outside its zone, under each of the symmetries.
func (d *defender) plan(p grid.Position, symmetries []*grid.Mapping) (int32, bool) {
	var plan proof.Plan
	unanswered := d.board.Free(p)
	answer := func(o proof.Option) {
		plan.Options = append(plan.Options, o)
		for _, m := range symmetries {
			unanswered = unanswered.And(m.Cells(d.defence.ZoneOf(o)))
		}
	}
	if d.threats {
		for win := range d.board.Wins(p).All() {
			line := slices.IndexFunc(d.board.Lines, func(l bitboard.Set) bool { return l.Minus(p.Mine) == bitboard.Only(win) })
			answer(proof.Option{Reply: win, Next: proof.Won, Line: uint8(line)})
		}
	}

	for _, attack := range d.weigh(p).best(unanswered, bitboard.MaxCells) {
		if !unanswered.Has(attack) {
			continue
		}
		option, found := d.reply(p.Against(attack), unanswered)
		if !found {
			return 0, false
		}
		answer(option)
	}
	if len(symmetries) == 1 {
		plan.Options = d.dropRedundant(plan.Options)
	}
	plan.Guards = d.guards(p, plan)
	return d.add(p, plan), true
}

// dropRedundant drops the options that later ones have made needless.
func (d *defender) dropRedundant(options []proof.Option) []proof.Option {
	for i := 0; i < len(options); i++ {
		unanswered := d.board.Cells
		for j, other := range options {
			if j != i {
				unanswered = unanswered.And(d.defence.ZoneOf(other))
			}
		}
		if unanswered.Empty() {
			options = slices.Delete(options, i, i+1)
			i--
		}
	}
	return options
}

// guards gives each open line the two free cells that it must have in the zone.
func (d *defender) guards(p grid.Position, plan proof.Plan) (guards bitboard.Set) {
	var zone bitboard.Set
	for _, o := range plan.Options {
		zone = zone.Or(d.defence.ZoneOf(o))
	}
	for _, line := range d.board.Lines {
		for !line.Meets(p.Mine) && line.And(zone).Count() < 2 {
			guard := line.Minus(p.Theirs.Or(zone)).First()
			zone, guards = zone.With(guard), guards.With(guard)
		}
	}
	return guards
}

// reply finds an option for the defender to move: one that is known, or a
// pairing, or else a plan after one of the likeliest replies.
func (d *defender) reply(p grid.Position, avoid bitboard.Set) (proof.Option, bool) {
	if option, found := d.reusableOption(p, avoid); found || d.lost[p] {
		return option, found
	}
	d.visit()
	if d.stopped {
		return proof.Option{}, false
	}
	type candidate struct {
		reply bitboard.Cell
		score int32
	}
	var candidates []candidate
	worth := d.weigh(p)
	for _, reply := range worth.best(d.board.Replies(p), bitboard.MaxCells) {
		if len(candidates) == repliesTried {
			break
		}
		after := p.After(reply)
		next, clashes := d.pair(after, avoid)
		if clashes == 0 {
			return proof.Option{Reply: reply, Next: next}, true
		}
		if _, loses := d.board.ForcedWin(after.Swapped()); loses {
			continue
		}
		score := worth[reply] * 64 / int32(6+clashes)
		if d.threats && !d.board.Wins(after).Empty() {
			score *= 10 // a threat leaves the attacker only one move to answer
		}
		candidates = append(candidates, candidate{reply, score})
	}
	slices.SortStableFunc(candidates, func(a, b candidate) int { return cmp.Compare(b.score, a.score) })
	for _, c := range candidates {
		next, found := d.plan(p.After(c.reply), d.board.Symmetries[:1])
		if found {
			return proof.Option{Reply: c.reply, Next: next}, true
		}
	}
	d.lost[p] = true
	return proof.Option{}, false
}

// reusableOption returns an option whose plan was found for another attack: the one that
// uses the fewest cells of avoid.
func (d *defender) reusableOption(p grid.Position, avoid bitboard.Set) (best proof.Option, found bool) {
	var least int
	for reply := range d.board.Free(p).All() {
		for _, next := range d.plans[p.Mine.With(reply)] {
			zone := d.defence.Plans[next].Zone
			if zone.Meets(p.Theirs) {
				continue
			}
			if cost := zone.With(reply).And(avoid).Count(); !found || cost < least {
				best, least, found = proof.Option{Reply: reply, Next: next}, cost, true
			}
		}
	}
	return best, found
}

// pair returns a pairing's plan, or else how far it was from finding one.
func (d *defender) pair(p grid.Position, avoid bitboard.Set) (plan int32, clashes int) {
	slack := d.pairer.slack(p)
	if slack < 0 {
		return 0, 4 - slack
	}
	clashes = d.pairer.negotiate(avoid)
	if clashes > 0 {
		return 0, clashes
	}
	return d.add(p, proof.Plan{Pairs: d.pairer.pairs()}), 0
}

func (d *defender) add(p grid.Position, plan proof.Plan) int32 {
	index := d.defence.Add(plan)
	d.plans[p.Mine] = append(d.plans[p.Mine], index)
	return index
}

func (d *defender) weigh(p grid.Position) *weights {
	w := new(weights)
	w.add(d.board, p.Swapped(), 16, defenceGrowth)
	if d.threats {
		w.add(d.board, p, 8, defenceGrowth)
	}
	return w
}

// copyPlan copies a plan and those that it leads to, and returns its new index.
func (d *defender) copyPlan(index int32, into *proof.Defence, copied map[int32]int32) int32 {
	if moved, ok := copied[index]; ok {
		return moved
	}
	plan := d.defence.Plans[index]
	for i, o := range plan.Options {
		plan.Options[i].Next = d.copyPlan(o.Next, into, copied)
	}
	copied[index] = into.Add(plan)
	return copied[index]
}
