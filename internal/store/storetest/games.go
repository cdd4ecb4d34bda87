// Package storetest makes games for the tests of the store and its backends.
package storetest

import (
	"context"
	"slices"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Saver is a store.
type Saver interface {
	SaveGames(ctx context.Context, changes ...game.Change) error
}

// NewGame returns a game on 10×9 that has not been saved.
func NewGame(id string) game.Game {
	return must(game.Start(game.Game{ID: id}, rules.Variant{Width: 10, Height: 9, LineLength: 4}, nil, time.UnixMilli(1000)))
}

// NewPlayedGame is a saved game in play, on which no line comes soon.
func NewPlayedGame(t *testing.T, s Saver, id string) game.Game {
	g := NewGame(id)
	g.Policy.Public, g.Status = true, protocol.Play
	must(0, SaveGames(t.Context(), s, g))
	return g
}

// Moved returns the game after a move, or after the takeback of all of them.
func Moved(g game.Game) game.Game {
	g.Seq++
	g.BoardSeq, g.ChangedAt, g.TurnBegan = g.Seq, time.UnixMilli(int64(g.Seq)), time.UnixMilli(int64(2*g.Seq))
	g.TimeLeft.X, g.TimeLeft.O, g.Underway = time.Duration(g.Seq)*time.Second, time.Minute, true
	if len(g.Moves) == 6 {
		g.Board, g.Moves = NewGame("").Board, nil
		return g
	}
	cell := g.Board.LegalMoves()[0]
	g.Board, g.Moves = must(g.Board.Play(cell)), append(slices.Clone(g.Moves), cell)
	return g
}

// SaveGames saves games that a test has edited by hand, as the changes that they look like.
func SaveGames(ctx context.Context, s Saver, games ...game.Game) error {
	changes := make([]game.Change, len(games))
	for i, g := range games {
		changes[i] = game.Change{Kind: game.Updated, Game: g}
		switch {
		case g.Seq == 1:
			changes[i].Kind = game.Created
		case g.Status.Over():
			changes[i].Kind = game.Ended
		case g.Seq == g.BoardSeq:
			changes[i].Kind = game.Moved
		}
	}
	return s.SaveGames(ctx, changes...)
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}
