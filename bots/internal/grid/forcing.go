package grid

import "github.com/tictactoe/tictactoe/internal/bitboard"

// The bounds of ForcedWin. They count work rather than time, so that a win which
// was found is found again, one move shorter, on any machine.
const (
	maxThreats = 8
	maxTries   = 20_000
)

// ForcedWin looks for a win for me, to move, in which each of my moves leaves
// the other side only one reply. It returns the first move of the shortest.
func (b *Board) ForcedWin(p Position) (move bitboard.Cell, found bool) {
	move, found, _ = b.forcedWin(p)
	return move, found
}

func (b *Board) forcedWin(p Position) (move bitboard.Cell, found bool, tries int) {
	if wins := b.Wins(p); !wins.Empty() {
		return wins.First(), true, 0
	}
	f := forcingSearch{Board: b}
	for threats := 1; threats <= maxThreats; threats++ {
		f.tries, f.truncated = 0, false
		move, found = f.within(p, threats)
		tries += f.tries
		if found || !f.truncated || f.tries > maxTries {
			break
		}
	}
	return move, found, tries
}

type forcingSearch struct {
	*Board
	tries     int
	truncated bool // a sequence of threats reached the depth limit
}

// within looks for a win in at most so many threats. I must have no win in one.
func (f *forcingSearch) within(p Position, threats int) (bitboard.Cell, bool) {
	moves := f.Threats(p)
	if moves.Empty() {
		return 0, false
	}
	for move := range moves.And(f.Replies(p)).All() {
		f.tries++
		if f.tries > maxTries {
			break
		}
		after := p.After(move)
		wins := f.Wins(after)
		if wins.Count() > 1 {
			return move, true
		}
		if threats == 1 {
			f.truncated = true
		} else if _, found := f.within(after.Against(wins.First()), threats-1); found {
			return move, true
		}
	}
	return 0, false
}
