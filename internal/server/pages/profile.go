package pages

import (
	"cmp"
	"context"
	"errors"
	"net/http"
	"net/url"
	"slices"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/server/identity"
	"github.com/tictactoe/tictactoe/internal/server/priority"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

const (
	gamesOnProfile = 24
	gamesOnChart   = 200
)

type selection struct {
	param, name string
	only        store.Selection
}

var selections = []selection{
	{"", "All", store.All},
	{"rated", "Rated", store.Rated},
	{"won", "Won", store.Won},
	{"lost", "Lost", store.Lost},
	{"tied", "Tied", store.Tied},
	{"private", "Private", store.Private},
}

func (s *server) profilePage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	ctx, from := r.Context(), r.URL.Query().Get("next")
	played, params, err := parsePlayed(r.URL.Query())
	if err != nil {
		return nil, err
	}
	page := webclient.Profile{Site: site, Filtered: len(params) > 0, Later: from != "", Newest: withParam(params, "next", "")}
	return priority.Build(ctx, s.Builders, func() (webclient.Page, error) {
		page.Subject, err = s.Store.Player(ctx, r.PathValue("id"))
		if errors.Is(err, account.ErrNotFound) {
			return nil, protocol.NotFound.Errorf("There is no such player. Check that the link is complete.")
		}
		if err != nil {
			return nil, err
		}
		if err := s.addRatings(ctx, &page, played.Variant); err != nil {
			return nil, err
		}
		addFilters(&page, params)
		games, next, err := s.Store.ListGames(ctx, store.Listing{
			Player: page.Subject.ID, Played: played, Viewer: identity.ID(site.Player), Next: from, Limit: gamesOnProfile,
		})
		for _, g := range games {
			page.Games = append(page.Games, webclient.DatedGame{Game: webclient.Game{Site: site, State: s.Hub.State(g)}, Began: g.CreatedAt.UTC()})
		}
		if next != "" {
			page.Earlier = withParam(params, "next", next)
		}
		return page, err
	})
}

// parsePlayed returns the filter that a query asks for, and only the parameters of that.
func parsePlayed(query url.Values) (played store.Played, params url.Values, err error) {
	show, board := query.Get("show"), query.Get("board")
	i := slices.IndexFunc(selections, func(s selection) bool { return s.param == show })
	if i < 0 {
		return played, nil, errBadLink
	}
	played.Only, params = selections[i].only, url.Values{}
	if show != "" {
		params.Set("show", show)
	}
	if board != "" {
		played.Variant, err = rules.ParseVariant(board)
		if err != nil {
			return played, nil, errBadLink
		}
		params.Set("board", board)
	}
	return played, params, nil
}

func addFilters(page *webclient.Profile, params url.Values) {
	filter := func(name, param, value string) webclient.Filter {
		return webclient.Filter{Name: name, Query: withParam(params, param, value), Current: params.Get(param) == value}
	}
	for _, s := range selections {
		if s.only != store.Private || page.IsVisitor() {
			page.Selections = append(page.Selections, filter(s.name, "show", s.param))
		}
	}
	if len(page.Ratings) > 0 || params.Has("board") {
		page.Boards = append(page.Boards, filter("Any board", "board", ""))
	}
	for _, rating := range page.Ratings {
		page.Boards = append(page.Boards, filter(rating.Variant.String(), "board", rating.Variant.Name()))
	}
}

// addRatings charts the rating on the chosen board, or with none on the most played.
func (s *server) addRatings(ctx context.Context, page *webclient.Profile, chosen rules.Variant) (err error) {
	page.Ratings, err = s.Ratings(ctx, page.Subject.ID)
	if err != nil || len(page.Ratings) == 0 {
		return err
	}
	board := cmp.Or(chosen, page.Ratings[0].Variant)
	history, err := s.Store.RatingHistory(ctx, page.Subject.ID, board, gamesOnChart)
	if len(history) < 2 {
		return err
	}
	across := webclient.Axis{Name: "rated games", From: float64(history[0].Games), To: float64(history[len(history)-1].Games)}
	line := webclient.Line{Name: "now"}
	for _, past := range history {
		across.Places, line.Values = append(across.Places, float64(past.Games)), append(line.Values, past.Value)
	}
	page.History = &webclient.Chart{
		Title: "Rating", Unit: board.String(), Across: across, Origin: history[0].Value, Whole: true, Lines: []webclient.Line{line},
	}
	return nil
}
