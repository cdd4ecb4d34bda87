package webclient

import (
	"html/template"

	"github.com/tictactoe/tictactoe/protocol"
)

// wallSize is how many games the wall shows at once.
const wallSize = 24

// TV is the wall of live public games, or one of them for a big screen.
type TV struct {
	Site
	Big  bool
	Live []*protocol.State
}

// Size returns how many games the page has room for.
func (t TV) Size() int {
	if t.Big {
		return 1
	}
	return wallSize
}

type tvView struct {
	TV
	Tiles []gameView
	Blank gameView // the pattern for the tiles that scripts add
}

func (t TV) view() (*template.Template, any) {
	return tvTemplate, tvView{t, t.viewGames(t.Live), t.blankTile()}
}

func (s Site) blankTile() gameView {
	return gameView{Game{Site: s, State: &protocol.State{Variant: presets[0].Variant}}}
}
