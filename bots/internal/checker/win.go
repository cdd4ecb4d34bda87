package checker

import (
	"fmt"

	"github.com/tictactoe/tictactoe/bots/internal/grid"
	"github.com/tictactoe/tictactoe/bots/internal/proof"
	"github.com/tictactoe/tictactoe/internal/bitboard"
	"github.com/tictactoe/tictactoe/rules"
)

// checkWin plays X's strategy against every sequence of O's moves, under package
// rules. X's moves come from the very player that the bot uses.
func checkWin(player *proof.Player, v rules.Variant) error {
	book, err := player.Book()
	if err != nil {
		return err
	}
	empty, err := rules.New(v)
	if err != nil {
		return err
	}
	w := winChecker{player: player, lines: linesOf(v), won: map[grid.Position]bool{}}
	if err := w.playOn(empty, grid.Position{}); err != nil {
		return err
	}
	// The player trusts every entry, so each must have been reached and verified.
	for _, entry := range book.Entries {
		if !cellsOf(book.Variant).Minus(entry.Mine.Or(entry.Theirs)).Has(entry.Move) {
			return fmt.Errorf("the entry %v has no legal move", entry)
		}
		if !w.won[entry.Position] {
			return fmt.Errorf("play never reaches the entry %v", entry)
		}
	}
	return nil
}

type winChecker struct {
	player *proof.Player
	lines  []bitboard.Set

	// won holds canonical positions. The player moves alike in all that share
	// one, whatever its variety, so one of them stands for the rest.
	won map[grid.Position]bool
}

// playOn takes a game with X to move, and the same as a position.
func (w *winChecker) playOn(game rules.Game, p grid.Position) error {
	canonical, _ := grid.Canonical(p, w.player.Placements)
	if w.won[canonical] {
		return nil
	}
	move, found, _ := w.player.WinningMove(p, len(w.won))
	game, err := game.Play(grid.Coords(move))
	if !found || err != nil {
		return fmt.Errorf("X has no move at %q", game.Rows()) //nolint:staticcheck // X is a name.
	}
	if game.Winner() == rules.X {
		return nil
	}
	w.won[canonical], p = true, p.After(move) // if it is not won, the whole check fails
	if game.Status() != rules.Play {
		return fmt.Errorf("the game is tied at %q", game.Rows())
	}

	threats := winsOn(w.lines, p)
	for _, reply := range game.LegalMoves() {
		next, _ := game.Play(reply)
		if next.Status() != rules.Play {
			return fmt.Errorf("O escapes at %q", next.Rows()) //nolint:staticcheck // O is a name.
		}
		if !threats.Without(grid.At(reply)).Empty() {
			continue // every strategy here takes a win in one
		}
		if err := w.playOn(next, p.Against(grid.At(reply))); err != nil {
			return err
		}
	}
	return nil
}
