package pages

import (
	"net/http"
	"slices"
	"time"

	"github.com/tictactoe/tictactoe/internal/server/backend"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	gamesOfAVersion = 12
	ladderLag       = 500 * time.Millisecond
)

// ladderBoard returns the board that a request asks for, or else the ladder's first.
func (s *server) ladderBoard(r *http.Request) (rules.Variant, error) {
	if query := r.URL.Query(); len(s.Runner.Boards) > 0 && !slices.ContainsFunc([]string{"width", "height", "lineLength", "rule"}, query.Has) {
		return s.Runner.Boards[0], nil
	}
	return backend.ParseVariant(r)
}

func (s *server) ladderPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	board, err := s.ladderBoard(r)
	if err != nil {
		return nil, err
	}
	ctx, server := r.Context(), s.Public.Invitation(r, "").URL
	frame := func(site webclient.Site) webclient.Page {
		return webclient.Ladder{Site: site, Variant: board, Boards: s.Runner.Boards}
	}
	page, err := s.withLivePart(ctx, site, share.Key{Name: "ladder " + board.Name(), MaxAge: ladderLag}, func(site webclient.Site) (*livePart, error) {
		guests, _ := s.Runner.Guests(ctx)
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) {
			l, err := s.Ladder(ctx, board, guests)
			return webclient.Ladder{Site: site, Variant: board, Boards: l.Boards, Anchor: l.Anchor, Ratings: l.Ratings}, frame, err
		})
	})
	if live, ok := page.(livePage); ok { // the server's address depends on the request, so it cannot be shared
		live.Page = webclient.Ladder{Site: site, Variant: board, Boards: s.Runner.Boards, Server: server}
		return live, nil
	}
	return page, err
}

func (s *server) ladderBotPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	board, err := s.ladderBoard(r)
	if err != nil {
		return nil, err
	}
	ctx, id, version := r.Context(), r.PathValue("id"), r.URL.Query().Get("version")
	key := share.Key{Name: "ladder " + board.Name() + " " + id + " " + version, MaxAge: ladderLag}
	return s.withLivePart(ctx, site, key, func(site webclient.Site) (*livePart, error) {
		guests, _ := s.Runner.Guests(ctx)
		return s.renderLivePart(ctx, func() (webclient.Page, frameFunc, error) {
			l, err := s.Ladder(ctx, board, guests)
			if err != nil {
				return nil, nil, err
			}
			page := webclient.LadderBot{Site: site, Variant: board, Anchor: l.Anchor}
			page.Versions = slices.DeleteFunc(l.Ratings, func(v webclient.LadderRating) bool { return v.Player.ID != id })
			i := slices.IndexFunc(page.Versions, func(v webclient.LadderRating) bool { return v.Version == version || version == "" && v.Latest })
			if i < 0 {
				return nil, nil, protocol.NotFound.Errorf("The ladder has no such bot or version on this board.")
			}
			page.Chosen = page.Versions[i]
			games, err := s.Store.LadderGames(ctx, page.Chosen.Number, gamesOfAVersion)
			for _, g := range games {
				page.Games = append(page.Games, webclient.Game{Site: site, State: s.Hub.State(g)})
			}
			bot := page.Chosen.Player
			return page, func(site webclient.Site) webclient.Page {
				return webclient.LadderBot{Site: site, Variant: board, Chosen: webclient.LadderRating{Player: bot}}
			}, err
		})
	})
}
