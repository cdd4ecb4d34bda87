package app

import (
	"bytes"
	"cmp"
	"context"
	"net/http"
	"slices"

	"github.com/tictactoe/tictactoe/bots"
	"github.com/tictactoe/tictactoe/internal/server/share"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/webclient"
)

// How many games the lobby lists.
const (
	lobbyLive     = 12
	lobbyOwn      = 100
	lobbyFinished = 4
)

const offeredGuests = 256

var problemTitles = map[protocol.Code]string{
	protocol.NotFound:    "Nothing here",
	protocol.NotAllowed:  "Not allowed",
	protocol.Unavailable: "Back in a moment",
}

// page serves a route whose errors are pages too.
func (s *server) page(build func(*http.Request, webclient.Site) (webclient.Page, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		r = prioritise(r)
		site := webclient.Site{Base: s.basePath(), HasDashboard: s.MetricsListener == nil, NoChat: s.NoChat}
		var page webclient.Page
		err := methods{"GET": func(w http.ResponseWriter, r *http.Request) (err error) {
			if site.Player, err = s.identify(w, r); err == nil {
				page, err = build(r, site)
			}
			return err
		}}.serve(w, r)
		if game, ok := page.(webclient.Game); ok && err == nil {
			w.Header().Set("Link", "<"+game.Invitation.URL+`>; rel="canonical"`)
		}
		s.sendPage(w, r, site, page, err)
	})
}

// sendPage sends the page of err, if there is one, and otherwise page.
func (s *server) sendPage(w http.ResponseWriter, r *http.Request, site webclient.Site, page webclient.Page, err error) {
	w.Header().Set("Content-Type", "text/html; charset=utf-8")
	w.Header().Set("Cache-Control", "private, no-cache")
	if live, ok := page.(livePage); ok && r.Header.Get(livePartHeader) != "" {
		s.sendLivePart(w, r, live.live)
		return
	}
	status := http.StatusOK
	var html [][]byte
	if err == nil {
		html, err = withBuilder(r.Context(), &s.views.builders, func() ([][]byte, error) { return render(page) })
	}
	if err != nil {
		var refusal *protocol.Error
		status, refusal = s.refuse(w, r, err)
		title := cmp.Or(problemTitles[refusal.Code], "That did not work")
		html, _ = render(webclient.Problem{Site: site, Title: title, Message: refusal.Message}) // it holds only text
	}
	s.views.senders.send(w, status, html...)
}

// render returns a page in parts, so that a shared one is not copied.
func render(page webclient.Page) ([][]byte, error) {
	if page, ok := page.(livePage); ok {
		before, _, after, err := webclient.RenderParts(page.Page)
		return [][]byte{before, page.live.html, after}, err
	}
	var html bytes.Buffer
	err := webclient.Render(&html, page)
	return [][]byte{html.Bytes()}, err
}

// lobbyPage shares one live part among the visitors who have no games of their own.
func (s *server) lobbyPage(r *http.Request, site webclient.Site) (_ webclient.Page, err error) {
	ctx := r.Context()
	var mine []*protocol.State
	if site.Player != nil {
		if mine, err = s.ownGames(ctx, site.Player.ID); err != nil {
			return nil, err
		}
	}
	if len(mine) > 0 {
		return s.lobby(ctx, site, mine)
	}
	live, err := s.views.liveParts.Get(ctx, share.Key{Name: "lobby"}, func() (*livePart, error) {
		lobby, err := s.lobby(ctx, withoutVisitor(site), nil)
		if err != nil {
			return nil, err
		}
		frame := func(site webclient.Site) webclient.Page {
			return webclient.Lobby{Site: site, Proved: lobby.Proved, Bots: lobby.Bots, Guests: lobby.Guests}
		}
		return withBuilder(ctx, &s.views.builders, func() (*livePart, error) { return renderLivePart(lobby, frame) })
	})
	return pageFor(site, live, err)
}

func (s *server) lobby(ctx context.Context, site webclient.Site, mine []*protocol.State) (webclient.Lobby, error) {
	live, err := s.gameList(ctx, store.Listing{Limit: lobbyLive})
	return webclient.Lobby{Site: site, Proved: bots.Proved, Mine: mine, Live: live.Games, Bots: s.houseNames(), Guests: s.guestNames(ctx)}, err
}

func (s *server) houseNames() (names []string) {
	for _, bot := range s.houseBots {
		names = append(names, bot.Player.Name)
	}
	return names
}

// guestNames returns the connected bots, as many as a page offers.
func (s *server) guestNames(ctx context.Context) (names []string) {
	connected, _ := s.hub.ConnectedBots(ctx)
	for _, bot := range connected[:min(len(connected), offeredGuests)] {
		names = append(names, bot.Name)
	}
	return names
}

// ownGames returns a player's unfinished games, and the last few with a result.
func (s *server) ownGames(ctx context.Context, player string) ([]*protocol.State, error) {
	list, err := s.gameList(ctx, store.Listing{Player: player, Viewer: player, Limit: lobbyOwn + lobbyFinished})
	finished := 0
	return slices.DeleteFunc(list.Games, func(game *protocol.State) bool {
		if game.Status == protocol.Win || game.Status == protocol.Tie {
			finished++
		}
		return game.Status == protocol.Aborted || finished > lobbyFinished
	}), err
}

func (s *server) gamePage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	state, err := s.gameState(r)
	if err != nil {
		return nil, err
	}
	return webclient.Game{Site: site, State: state, Invitation: s.invitation(r, "g/"+state.Game)}, nil
}

func (s *server) tvPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	tv := webclient.TV{Site: site, Big: r.URL.Query().Has("big")}
	live, err := s.gameList(r.Context(), store.Listing{Limit: tv.Size()})
	tv.Live = live.Games
	return tv, err
}

func noSuchPage(*http.Request, webclient.Site) (webclient.Page, error) {
	return nil, protocol.NotFound.Errorf("There is no page at this address. Check that the link is complete.")
}
