package rules

import "slices"

// maxDeadEnds bounds the search for an order of moves under the exact rule. No board
// is known that meets even one.
const maxDeadEnds = 1000

// filled is [Rule.FromRows], for an empty board of the rows' size.
func (b gomoku) filled(rows [][]string) (Game, error) {
	var marks [O + 1]int
	err := readMarks(rows, func(c Cell, mark Mark) {
		b.set(c, mark)
		marks[mark]++
	})
	if err != nil {
		return Game{}, err
	}
	last, err := lastMover(marks[X], marks[O])
	if err != nil {
		return Game{}, err
	}
	if !b.couldHaveNotWon(last.Other()) {
		return Game{}, errPlayedAfterWinOf[last.Other()]
	}
	line := b.line(last)
	if line == nil && b.couldHaveNotWon(last) {
		return b.game(marks[X]+marks[O], Empty), nil
	}
	for _, final := range line {
		b.set(final, Empty)
		legal := b.couldHaveNotWon(last)
		b.set(final, last)
		if legal {
			return b.game(marks[X]+marks[O], last), nil
		}
	}
	return Game{}, errPlayedAfterWinOf[last]
}

// couldHaveNotWon reports whether a side's marks can be placed in some order without ever
// making a winning line. Under the exact rule, a line of six must not pass through five.
func (b gomoku) couldHaveNotWon(side Mark) bool {
	deadEnds := 0
	return b.line(side) == nil && (b.Rule != Exact || b.canTakeBackAll(side, &deadEnds))
}

// canTakeBackAll takes a side's marks back one by one, never leaving exactly five, and
// then restores them.
func (b gomoku) canTakeBackAll(side Mark, deadEnds *int) bool {
	none := true
	for c := range b.holding(side) {
		none = false
		leavesFive := slices.ContainsFunc(directions[:], func(d Cell) bool {
			return b.beyond(c, side, d, -1) == GomokuLine || b.beyond(c, side, d, 1) == GomokuLine
		})
		if leavesFive {
			continue
		}
		b.set(c, Empty)
		done := b.canTakeBackAll(side, deadEnds)
		b.set(c, side)
		if done || *deadEnds >= maxDeadEnds {
			return done
		}
	}
	if !none {
		*deadEnds++
	}
	return none
}

// canWin is [Game.CanWin] for a game in play, with next to move.
func (b gomoku) canWin(side, next Mark) bool {
	free := slices.Collect(b.holding(Empty))
	for i := range b.marks {
		for _, d := range directions {
			missing, open := b.missingFromFive(side, Cell{i % b.Width, i / b.Width}, d)
			if !open {
				continue
			}
			theirMoves := len(missing)
			if next == side {
				theirMoves--
			}
			elsewhere := slices.DeleteFunc(slices.Clone(free), func(c Cell) bool { return slices.Contains(missing, c) })
			if b.canAddWithoutLine(side.Other(), elsewhere, theirMoves) {
				return true
			}
		}
	}
	return false
}

// missingFromFive returns the free cells among five from start, and whether filling them would win.
func (b gomoku) missingFromFive(side Mark, start, direction Cell) (missing []Cell, open bool) {
	for i := range GomokuLine {
		switch c := start.plus(direction, i); {
		case !b.Contains(c) || b.at(c) == side.Other():
			return nil, false
		case b.at(c) == Empty:
			missing = append(missing, c)
		}
	}
	return missing, b.Rule != Exact || b.at(start.plus(direction, -1)) != side && b.at(start.plus(direction, GomokuLine)) != side
}

// canAddWithoutLine reports whether a side can play count of the free cells and not win. It
// tries every order, since under the exact rule that matters.
func (b gomoku) canAddWithoutLine(side Mark, free []Cell, count int) bool {
	if count == 0 || count > len(free) {
		return count == 0
	}
	for i, c := range free {
		b.set(c, side)
		safe := !b.winsAt(c) && b.canAddWithoutLine(side, slices.Delete(slices.Clone(free), i, i+1), count-1)
		b.set(c, Empty)
		if safe {
			return true
		}
	}
	return false
}
