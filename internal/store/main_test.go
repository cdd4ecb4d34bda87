package store_test

import (
	"testing"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
	"github.com/tictactoe/tictactoe/internal/dev/testbed/pgtest"
)

func TestMain(m *testing.M) {
	defer pgtest.StopShared()
	testbed.Main(m)
}
