package webclient

import (
	"cmp"
	"html/template"

	"github.com/tictactoe/tictactoe/internal/game"
	"github.com/tictactoe/tictactoe/internal/tournament"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
)

// Tournament is the page of one tournament.
type Tournament struct {
	Site
	Report tournament.Report
	Big    bool              // for an audience: only what fits on one screen
	Live   []*protocol.State // for the wall

	IsMaker   bool // the visitor can stop and resume the tournament
	Snapshots bool // the boards are refreshed with the page, and follow no socket
	FrameOnly bool // leaves the live element empty, and needs only the report's id and settings

	// Games begins at number From. One more than a page means that another follows.
	From  int
	Games []game.Game
}

// PageSize returns how many games the page lists.
func (Tournament) PageSize() int { return 20 }

// WallSize returns how many boards the page has room for.
func (t Tournament) WallSize() int {
	settings := t.Report.Settings
	return min(settings.Concurrency, max(wallSize/2, len(settings.Entrants)/2), wallSize)
}

type tournamentView struct {
	Site
	reportView
	Big, IsMaker, Snapshots, FrameOnly bool
	WallSize                           int
	Tiles                              []gameView
	Blank                              gameView
	Listed                             []gameRow
	Pages                              []pageLink
	Exports                            []string
}

type gameRow struct {
	game.Game
	Result string
}

type pageLink struct {
	Name string
	From int
}

func (t Tournament) view() (*template.Template, any) {
	v := tournamentView{
		Site: t.Site, reportView: reportView{t.Report}, Big: t.Big, IsMaker: t.IsMaker, Snapshots: t.Snapshots, FrameOnly: t.FrameOnly,
		WallSize: t.WallSize(), Tiles: t.viewGames(t.Live), Blank: t.blankTile(), Pages: t.pages(), Exports: t.Report.Exports(),
	}
	for _, game := range t.Games[:min(len(t.Games), t.PageSize())] {
		v.Listed = append(v.Listed, gameRow{game, result(game)})
	}
	return tournamentTemplate, v
}

func (t Tournament) pages() (links []pageLink) {
	size := t.PageSize()
	if t.From > 1 {
		links = append(links, pageLink{"First", 1}, pageLink{"Earlier", max(1, t.From-size)})
	}
	if len(t.Games) > size {
		next := t.Games[size].Slot.Number
		links = append(links, pageLink{"Later", next}, pageLink{"Latest", max(next, (t.Report.Games-1)/size*size+1)})
	}
	return links
}

func result(g game.Game) string {
	switch {
	case !g.Status.Over():
		return "in play"
	case g.Winner == rules.X:
		return "1–0"
	case g.Winner == rules.O:
		return "0–1"
	default:
		return "½–½"
	}
}

// Mishap says how a game was lost, if not on the board.
func (g gameRow) Mishap() string {
	if g.Status != protocol.Win || g.Reason == protocol.ReasonLine {
		return ""
	}
	return cmp.Or(g.Detail, string(g.Reason))
}

// Few reports whether there is room to name each entrant over a column.
func (v tournamentView) Few() bool {
	return len(v.Standings) <= 6
}
