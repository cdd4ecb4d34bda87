package load

import (
	"fmt"
	"math/rand/v2"
	"slices"

	"github.com/tictactoe/tictactoe/rules"
)

// script is a whole game, chosen before it is played. It is what the players
// do, and so what every client must be told.
type script struct {
	moves  []rules.Cell
	winner rules.Mark
}

func newScript(game rules.Game, random *rand.Rand) script {
	cells := game.LegalMoves()
	random.Shuffle(len(cells), func(i, j int) { cells[i], cells[j] = cells[j], cells[i] })
	played := 0
	for ; game.Turn() != rules.Empty; played++ {
		game, _ = game.Play(cells[played]) // it is free, and the game goes on
	}
	return script{cells[:played], game.Winner()}
}

// move returns the event of the nth move, counted from 1.
func (s script) move(game string, n int) Event {
	event := Event{Kind: Moved, Game: game, Played: n, Mark: rules.X, Cell: s.moves[n-1]}
	if n%2 == 0 {
		event.Mark = rules.O
	}
	if n < len(s.moves) {
		event.Turn = event.Mark.Other()
	} else {
		event.Winner = s.winner
	}
	return event
}

// check returns an error unless the event can come next to a client that has
// seen some of the moves that were sent.
func (s script) check(got Event, seen, sent int) error {
	switch {
	case got.Played <= seen:
		return fmt.Errorf("move %d came again", got.Played)
	case got.Played > sent:
		return fmt.Errorf("move %d came before it was made", got.Played)
	case got.Kind == Shown && !slices.Equal(got.Moves, s.moves[:got.Played]):
		return fmt.Errorf("a state has the moves %v, not %v", got.Moves, s.moves[:got.Played])
	case got.Kind == Shown:
		return nil
	case got.Played != seen+1 || got.Played == 0:
		return fmt.Errorf("an event is missing before move %d", got.Played)
	}
	want := s.move(got.Game, got.Played)
	if got.Mark != want.Mark || got.Cell != want.Cell || got.Turn != want.Turn || got.Winner != want.Winner {
		return fmt.Errorf("move %d came as %s, not %s", got.Played, describe(got), describe(want))
	}
	return nil
}

func describe(move Event) string {
	return fmt.Sprintf("%v on %v with turn %q and winner %q", move.Mark, move.Cell, move.Turn, move.Winner)
}
