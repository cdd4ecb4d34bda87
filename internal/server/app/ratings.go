package app

import (
	"cmp"
	"errors"
	"math"
	"net/http"
	"strconv"
	"time"

	"github.com/tictactoe/tictactoe/internal/account"
	"github.com/tictactoe/tictactoe/internal/store"
	"github.com/tictactoe/tictactoe/protocol"
	"github.com/tictactoe/tictactoe/rules"
	"github.com/tictactoe/tictactoe/webclient"
)

const gamesOnPlayerPage = 24

func (s *server) getLeaderboard(w http.ResponseWriter, r *http.Request) error {
	variant, leaders, err := s.leaders(r)
	if err == nil {
		writeJSON(w, http.StatusOK, struct {
			rules.Variant
			Ratings []webclient.Rating `json:"ratings"`
		}{variant, leaders})
	}
	return err
}

func (s *server) leaderboardPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	variant, leaders, err := s.leaders(r)
	if err != nil {
		return nil, err
	}
	others, err := s.store.RatedVariants(r.Context())
	return webclient.Leaderboard{Site: site, Variant: variant, Ratings: leaders, Rated: others}, err
}

func (s *server) leaders(r *http.Request) (rules.Variant, []webclient.Rating, error) {
	size := func(name string) int {
		n, _ := strconv.Atoi(cmp.Or(r.URL.Query().Get(name), "3")) // Validate refuses the 0
		return n
	}
	variant := rules.Variant{Width: size("width"), Height: size("height"), LineLength: size("lineLength")}
	if err := variant.Validate(); err != nil {
		return variant, nil, protocol.BadRequest.Errorf("There is no such board: %v.", err)
	}
	limit, err := pageSize(r)
	if err != nil {
		return variant, nil, err
	}
	standings, err := s.store.Leaders(r.Context(), variant, limit)
	return variant, shownRatings(standings), err
}

func (s *server) playerPage(r *http.Request, site webclient.Site) (webclient.Page, error) {
	player, err := s.store.Player(r.Context(), r.PathValue("id"))
	if errors.Is(err, account.ErrNotFound) {
		return nil, protocol.NotFound.Errorf("There is no such player. Check that the link is complete.")
	}
	if err != nil {
		return nil, err
	}
	standings, err := s.store.StandingsAt(r.Context(), player.ID, time.Now())
	if err != nil {
		return nil, err
	}
	from := r.URL.Query().Get("next")
	list, err := s.gameList(r.Context(), store.Listing{Player: player.ID, Viewer: idOf(site.Player), Next: from, Limit: gamesOnPlayerPage})
	return webclient.Profile{
		Site: site, Subject: player, Ratings: shownRatings(standings), Games: list.Games, Later: from != "", Next: list.Next,
	}, err
}

func shownRatings(standings []store.Standing) []webclient.Rating {
	ratings := make([]webclient.Rating, len(standings))
	for i, s := range standings {
		ratings[i] = webclient.Rating{
			Player: s.Player, Variant: s.Variant, Games: s.Games, Provisional: s.Rating.Provisional(),
			Rating: int(math.Round(s.Rating.Value)), Deviation: int(math.Round(s.Rating.Deviation)),
		}
	}
	return ratings
}
