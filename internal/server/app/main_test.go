package app_test

import (
	"reflect"
	"testing"

	"go.uber.org/goleak"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/server/app"
	"github.com/tictactoe/tictactoe/protocol"
)

func TestMain(m *testing.M) {
	goleak.VerifyTestMain(m)
}

var anonymous testbed.Identity

func withoutLimits(c *app.Config) { c.Limits = app.Limits{} }

func want[T any](t *testing.T, what string, got, want T) {
	t.Helper()
	if !reflect.DeepEqual(got, want) {
		t.Errorf("%s = %+v, want %+v", what, got, want)
	}
}

// winForX plays a new game out, and leaves both players knowing the result.
func winForX(x, o *testbed.Client, game string) *protocol.State {
	x.Move(game, 0, 0)
	o.Move(game, 0, 1)
	x.Move(game, 1, 0)
	o.Move(game, 1, 1)
	x.Move(game, 2, 0)
	return o.AwaitState(game, "the result", over)
}

func over(s *protocol.State) bool { return s.Status.Over() }

// ending is how a game stands, in a form that is short to compare.
func ending(s *protocol.State) string {
	return string(s.Status) + " " + s.Winner.String() + " " + string(s.Reason)
}
