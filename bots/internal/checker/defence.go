package checker

import (
	"errors"
	"fmt"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// claim is what a plan shows: with the attacker to move, the defender does not
// lose from any unfinished position that meets these three conditions.
type claim struct {
	zone    bitboard.Set // the attacker has none of these
	owned   bitboard.Set // the defender has all of these
	blocked lineSet      // and a mark on each of these
}

// lineSet has a bit for each line. No board with a defence has more.
type lineSet [4]uint64

func (s *lineSet) add(line int) { s[line/64] |= 1 << (line % 64) }

func (s lineSet) has(line int) bool { return s[line/64]&(1<<(line%64)) != 0 }

func (s lineSet) or(t lineSet) lineSet {
	return lineSet{s[0] | t[0], s[1] | t[1], s[2] | t[2], s[3] | t[3]}
}

func (s lineSet) minus(t lineSet) lineSet {
	return lineSet{s[0] &^ t[0], s[1] &^ t[1], s[2] &^ t[2], s[3] &^ t[3]}
}

type defenceChecker struct {
	cells   bitboard.Set
	lines   []bitboard.Set
	all     lineSet
	through [bitboard.MaxCells]lineSet
	mayWin  bool
	claims  []claim
}

// check derives each plan's claim from those of the plans that follow it in play. The
// first plan to be used must hold on the empty board.
func (c *defenceChecker) check(d *proof.Defence) error {
	if len(d.Plans) == 0 || len(c.lines) > 64*len(c.all) {
		return errors.New("the defence is empty, or its board has too many lines")
	}
	for i, line := range c.lines {
		c.all.add(i)
		for cell := range line.All() {
			c.through[cell].add(i)
		}
	}

	for i, plan := range d.Plans {
		shown, err := c.pairing(plan.Pairs)
		if len(plan.Options) > 0 {
			shown, err = c.choice(plan, i == len(d.Plans)-1)
		}
		if err == nil && (shown.zone != plan.Zone || !within(shown.zone, c.cells)) {
			err = errors.New("its zone is wrong")
		}
		if err != nil {
			return fmt.Errorf("plan %d: %w", i, err)
		}
		c.claims = append(c.claims, shown)
	}
	if start := c.claims[len(c.claims)-1]; start.blocked != (lineSet{}) || !start.owned.Empty() {
		return errors.New("the defence does not hold from the empty board")
	}
	return nil
}

// checkOpening makes sure that each first attack on a variant is answered, with
// the board turned in one of the ways that the player tries.
func checkOpening(d *proof.Defence, player *proof.Player, v rules.Variant) error {
	options := d.Plans[len(d.Plans)-1].Options
	for attack := range cellsOf(v).All() {
		answered := len(options) == 0
		for _, placement := range player.Placements {
			for _, option := range options {
				answered = answered || !d.ZoneOf(option).Has(placement.Cell(attack))
			}
		}
		if !answered {
			return fmt.Errorf("nothing answers a first move at %v", grid.Coords(attack))
		}
	}
	return nil
}

// pairing returns the claim of a pairing, which covers each line that holds a whole
// pair.
func (c *defenceChecker) pairing(pairs [][2]bitboard.Cell) (claim, error) {
	shown := claim{blocked: c.all}
	for _, pair := range pairs {
		shown.zone = shown.zone.With(pair[0]).With(pair[1])
		first := c.through[pair[0]]
		shown.blocked = shown.blocked.minus(first.minus(first.minus(c.through[pair[1]])))
	}
	if shown.zone.Count() != 2*len(pairs) {
		return shown, errors.New("two pairs share a cell")
	}
	return shown, nil
}

// choice returns the claim of a plan with options. It must have one for every attack,
// and no attack may win outright.
func (c *defenceChecker) choice(plan proof.Plan, opening bool) (claim, error) {
	shown, unanswered := claim{zone: plan.Guards}, c.cells
	for _, option := range plan.Options {
		next, err := c.after(option)
		if err != nil {
			return shown, err
		}
		needs := next.zone.With(option.Reply)
		unanswered = unanswered.And(needs)
		shown.zone = shown.zone.Or(needs)
		shown.owned = shown.owned.Or(next.owned.Without(option.Reply))
		shown.blocked = shown.blocked.or(next.blocked.minus(c.through[option.Reply]))
	}
	if opening {
		return shown, nil // checkOpening checks its attacks, and a first move cannot win
	}
	if !unanswered.Empty() {
		return shown, fmt.Errorf("nothing answers an attack at %v", grid.Coords(unanswered.First()))
	}
	for i, line := range c.lines {
		if line.And(shown.zone).Count() < 2 {
			shown.blocked.add(i)
		}
	}
	return shown, nil
}

func (c *defenceChecker) after(option proof.Option) (claim, error) {
	switch {
	case option.Next >= 0 && int(option.Next) < len(c.claims):
		return c.claims[option.Next], nil
	case option.Next == proof.Won && c.mayWin && int(option.Line) < len(c.lines) && c.lines[option.Line].Has(option.Reply):
		return claim{owned: c.lines[option.Line]}, nil
	default:
		return claim{}, errors.New("an option leads nowhere")
	}
}
