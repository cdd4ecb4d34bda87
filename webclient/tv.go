package webclient

import (
	"github.com/tictactoe/tictactoe/protocol"
)

// MaxWallSize is how many games a wall shows at once.
const MaxWallSize = 24

// TV is the wall of live public games, or one of them for a big screen.
type TV struct {
	Site
	Big  bool
	Live []*protocol.State
}

// Template implements [Page].
func (TV) Template() string { return "tv.html" }

// Size returns how many games the page has room for.
func (t TV) Size() int {
	if t.Big {
		return 1
	}
	return MaxWallSize
}
