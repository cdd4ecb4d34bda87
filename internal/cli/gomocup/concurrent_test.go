package gomocup_test

import (
	"context"
	"os"
	"sync"
	"testing"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/cli/gomocup"
	"github.com/tictactoe/tictactoe/rules"
)

// engineArgument makes the test binary an engine that plays at random.
const engineArgument = "as-engine"

func TestMain(m *testing.M) {
	if len(os.Args) != 2 || os.Args[1] != engineArgument {
		os.Exit(m.Run())
	}
	engine := gomocup.Engine{Bot: func(options bots.Options) (bots.Strategy, error) { return bots.House("random", options) }}
	_ = engine.Run(context.Background(), os.Stdin, os.Stdout) // the manager sees any failure
}

// This test needs no shell and also runs under -short, for the race detector.
func TestAManagerIsCheckedPlayedAndClosedFromManyGoroutines(t *testing.T) {
	t.Parallel()
	m := gomocup.NewManager(gomocup.Program{Name: "it", Command: []string{os.Args[0], engineArgument}, LogDir: t.TempDir()})
	var firstGames, playing sync.WaitGroup
	playGame := func() error {
		err := m.Check(t.Context(), classic)
		for position := after(classic); err == nil && position.Game.Status() == rules.Play; {
			var cell rules.Cell
			cell, err = m.Move(t.Context(), position)
			position = then(position, cell)
		}
		return err
	}
	for range 4 {
		firstGames.Add(1)
		playing.Go(func() {
			err := playGame()
			if err != nil {
				t.Error(err)
			}
			firstGames.Done()
			for err == nil { // until Close interrupts it
				err = playGame()
			}
		})
	}
	firstGames.Wait()
	m.Close()
	playing.Wait()
}
