package analysis

import (
	"cmp"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// stateOf reads moves that are each an x and a y.
func stateOf(side, lineLength int, moves string, winner rules.Mark) *protocol.State {
	state := &protocol.State{Variant: rules.Variant{Width: side, Height: side, LineLength: lineLength}, Winner: winner}
	for move := range strings.FieldsSeq(moves) {
		state.Moves = append(state.Moves, rules.Cell{X: int(move[0] - '0'), Y: int(move[1] - '0')})
	}
	return state
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func analyse(t *testing.T, state *protocol.State, nodes int) Report {
	return must(Analyse(t.Context(), state, Config{CheckNodes: nodes, WithCore: func(search func()) error {
		search()
		return nil
	}}))
}

// valueOfMove returns the solver's value of a move in place of the one with this number, for the side that makes it.
func valueOfMove(t *testing.T, state *protocol.State, number int, move rules.Cell, nodes int) bots.Value {
	game := must(rules.New(state.Variant))
	for _, earlier := range state.Moves[:number-1] {
		game = must(game.Play(earlier))
	}
	game = must(game.Play(move))
	if game.Status() != rules.Play {
		return map[rules.Status]bots.Value{rules.Win: bots.Win, rules.Tie: bots.Tie}[game.Status()]
	}
	reply := must(bots.Solve(t.Context(), game, bots.Options{Nodes: nodes})).Value
	return cmp.Or(map[bots.Value]bots.Value{bots.Win: bots.Loss, bots.Loss: bots.Win}[reply], reply)
}

func TestFindings(t *testing.T) {
	for _, test := range []struct {
		side, lineLength int
		moves            string
		winner           rules.Mark
		want             string
	}{
		{3, 3, "00 10 11 22 01 21 02", rules.X, "losing_move true: 2 O [1 0] [1 1] TIE"},
		{3, 3, "00 10", rules.X, "losing_move true: 2 O [1 0] [1 1] TIE"},
		{3, 3, "00 11 10 20 22 02", rules.O, "losing_move true: 5 X [2 2] [0 2] TIE"},
		{3, 3, "00 11", rules.O, "nothing true"},
		{3, 3, "00 11 22 10 12 02 20 21 01", rules.Empty, "nothing true"},
		{3, 3, "00 01 10 11 21 20 02 12 22", rules.Empty, "missed_win true: 5 X [2 1] [2 0] WIN"},
		{3, 3, "00 10 11 20", rules.Empty, "drawn_when_won true"},
		{4, 3, "11 00 21 01 31", rules.X, "lost_from_start true"},
		{10, 5, "44 00", rules.O, "nothing false"},
		{10, 5, "44 00 54 09 64 90 74 34 84", rules.X, "losing_move false: 2 O [0 0] [5 5] UNKNOWN"},
	} {
		r := analyse(t, stateOf(test.side, test.lineLength, test.moves, test.winner), 20_000)
		got := fmt.Sprint(r.Finding, " ", r.Proved)
		if r.Played != nil {
			got += fmt.Sprintf(": %d %v [%d %d] [%d %d] %s", r.Number, r.Mark, r.Played.X, r.Played.Y, r.Better.X, r.Better.Y, r.BetterValue)
		}
		if !strings.HasPrefix(got, test.want) {
			t.Errorf("%s gave %q, want %q", test.moves, got, test.want)
		}
	}
}

func TestAnEarlierMoveIsBlamedWhenEveryDefenceLoses(t *testing.T) {
	const nodes = 1_500_000
	state := stateOf(10, 5, "54 79 44 83 45 40 55 93 34 75 64 74 24", rules.X)
	r := analyse(t, state, nodes)
	if r.Finding != LosingMove || r.Number != 2 || valueOfMove(t, state, r.Number, *r.Better, 2*nodes) == bots.Loss {
		t.Errorf("the report is %+v, with %v", r, r.Better)
	}
	for moves, standing := range r.Positions[2:] {
		if standing.Lead <= 0 || standing.Proved != (moves+2 >= 6) {
			t.Errorf("after %d moves the standing is %+v", moves+2, standing)
		}
	}
}

func TestABetterMoveIsBetterInSeededGames(t *testing.T) {
	const nodes = 20_000
	rank := map[bots.Value]int{bots.Loss: -1, bots.Win: 1}
	blamed := 0
	for _, board := range [][2]int{{3, 3}, {4, 3}, {5, 4}, {6, 4}, {8, 5}, {10, 5}} {
		for seed := range uint64(18) {
			state := stateOf(board[0], board[1], "", rules.Empty)
			game := must(rules.New(state.Variant))
			for game.Status() == rules.Play {
				level := [...]uint64{seed % 3, seed / 3 % 3}[len(state.Moves)%2]
				bot := must(bots.House([...]string{"random", "easy", "medium"}[level], bots.Options{Seed: seed, Nodes: 1000}))
				move := must(bot.Move(t.Context(), bots.Position{Game: game}))
				game, state.Moves = must(game.Play(move)), append(state.Moves, move)
			}
			state.Winner = game.Winner()
			r := analyse(t, state, nodes)
			if len(r.Positions) != len(state.Moves)+1 {
				t.Errorf("%d moves gave %d positions", len(state.Moves), len(r.Positions))
			}
			if r.Better == nil {
				continue
			}
			blamed++
			better, played := valueOfMove(t, state, r.Number, *r.Better, nodes), valueOfMove(t, state, r.Number, *r.Played, nodes)
			if better == bots.Loss || rank[better] < rank[played] || better == played && better != bots.Unknown {
				t.Errorf("%v, seed %d: at move %d, %v gives %s and the move played %s", board, seed, r.Number, *r.Better, better, played)
			}
		}
	}
	if blamed < 60 {
		t.Errorf("only %d games had a better move", blamed)
	}
}

func TestABusyServerGivesNoReport(t *testing.T) {
	busy := errors.New("busy")
	_, err := Analyse(t.Context(), stateOf(3, 3, "00 10", rules.X), Config{CheckNodes: 1000, WithCore: func(func()) error { return busy }})
	if !errors.Is(err, busy) {
		t.Errorf("the error is %v", err)
	}
}
