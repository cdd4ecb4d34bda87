package app_test

import (
	"net/http"
	"path"
	"strings"
	"testing"
	"time"

	"github.com/tictactoe/tictactoe/internal/dev/testbed"
)

func TestATournamentsPageSumsItUpAndPagesItsGames(t *testing.T) {
	t.Parallel()
	testbed.InFakeTime(t, func(t *testing.T, site *testbed.Embedded) {
		maker := site.Person("North")
		finish := func(settings string) (page string) {
			made := site.Request("POST", "/v1/tournaments", settings, maker.Header())
			want(t, "making it", made.Status, http.StatusCreated)
			time.Sleep(2 * time.Minute)
			return "/t/" + path.Base(made.Header.Get("Location"))
		}

		sweep := finish(`{"entrants":["medium","random"],"width":8,"height":8,"lineLength":5,"games":22,"openingMoves":0,"seed":1}`)
		first, second := site.Request("GET", sweep, ""), site.Request("GET", sweep+"?from=21", "")
		pageSays(t, first, "Finished 22 games medium wins", "1 medium 22 &#43;661 ± 402 a 22 0 0", "a dropped no point",
			"medium is the stronger (LOS)", "medium 22–0 random 0–22", "Games 1 medium 1–0 random 2 random 0–1 medium", "Later")
		pageSays(t, second, "Games 21 medium 1–0 random 22 random 0–1 medium First Earlier Download")
		want(t, "replays on the first page", strings.Count(first.Body, `href="/g/`), 20)

		alike := finish(`{"entrants":["medium","easy"],"games":200,"openingMoves":0,"seed":1,"sprt":[0,100]}`)
		pageSays(t, site.Request("GET", alike, ""), "leads by 0 normalized Elo (H0) or by 100 (H1). It has accepted H1.")
		pageSays(t, site.Request("GET", "/t", ""), "medium vs easy 3×3", "medium vs random 8×8")

		for address, status := range map[string]int{
			"/t/unknown": 404, "/t?next=x": 400, sweep + "?from=0": 400, sweep + "?from=x": 400, sweep + "?from=999": 200,
		} {
			want(t, address, site.Request("GET", address, "").Status, status)
		}
	})
}
