package botrunner

import (
	"context"
	"io"
	"log"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed/faketime"
	"github.com/tictactoe/tictactoe/protocol"
)

// challenger is a server that only sends challenges, and takes any answer.
type challenger struct {
	protocol.Conn
	challenges chan protocol.Event
}

func (challenger) Send(context.Context, protocol.Command) error { return nil }

func (c challenger) Receive(ctx context.Context) (protocol.Event, error) {
	select {
	case challenge := <-c.challenges:
		return challenge, nil
	case <-ctx.Done():
		return nil, ctx.Err()
	}
}

func TestAFullBotAdmitsATournamentAndOthersOnceItsGamesAreIdle(t *testing.T) {
	t.Parallel()
	faketime.Test(t, func(t *testing.T) {
		server := challenger{challenges: make(chan protocol.Event)}
		f := newChallengeFilter(server, Runner{Concurrency: 1, Log: log.New(io.Discard, "", 0)}, anyVariant)
		go func() { _ = f.run(t.Context()) }()
		for _, step := range []struct {
			wait      time.Duration
			challenge protocol.Challenge
			admitted  bool
		}{
			{0, protocol.Challenge{Game: "first"}, true},
			{0, protocol.Challenge{Game: "first"}, true}, // repeated on reconnecting
			{0, protocol.Challenge{Game: "second"}, false},
			{0, protocol.Challenge{Game: "third", Tournament: "t"}, true},
			{idleTimeout - time.Minute, protocol.Challenge{Game: "fourth"}, false},
			{time.Minute, protocol.Challenge{Game: "fifth"}, true},
		} {
			time.Sleep(step.wait)
			server.challenges <- &step.challenge
			ctx, cancel := context.WithTimeout(t.Context(), time.Second)
			if _, err := f.Receive(ctx); (err == nil) != step.admitted {
				t.Errorf("the %s challenge gave %v", step.challenge.Game, err)
			}
			cancel()
		}
	})
}
